"""The `clozewise` command. Each subcommand imports what it needs only when it runs."""

import click

from clozewise.cli.corpus import corpus
from clozewise.cli.exchange import export_items, import_items
from clozewise.cli.generate import generate
from clozewise.cli.manage import manage
from clozewise.cli.models import models
from clozewise.cli.patterns import patterns
from clozewise.cli.prepare import prepare
from clozewise.cli.roster import import_roster
from clozewise.cli.serve import serve
from clozewise.cli.start import start
from jobs.errors import ReadableError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (ReadableError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    commands=[
        start,
        prepare,
        serve,
        generate,
        import_items,
        export_items,
        import_roster,
        corpus,
        patterns,
        models,
        manage,
    ],
)
@click.version_option(package_name="clozewise")
def main() -> None:
    """A self-hosted English tutor."""
