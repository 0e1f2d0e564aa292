"""Run the command line in the test's own process."""

from click.testing import CliRunner

from clozewise.cli import main


def run(*arguments, **options):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)
