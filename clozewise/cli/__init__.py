"""The `clozewise` command. Each subcommand imports what it needs only when it runs."""

import click

from clozewise.cli.analyse import analyse
from clozewise.cli.backup import backup, restore
from clozewise.cli.corpus import corpus
from clozewise.cli.exchange import export_items, import_items
from clozewise.cli.export import export
from clozewise.cli.generate import generate
from clozewise.cli.manage import manage
from clozewise.cli.models import models
from clozewise.cli.patterns import patterns
from clozewise.cli.prepare import prepare
from clozewise.cli.roster import import_roster
from clozewise.cli.serve import serve
from clozewise.cli.start import start
from jobs.disks import disk_trouble
from jobs.errors import ReadableError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError, click.ClickException, click.exceptions.Exit:
            raise  # click deals with these, and ends quietly on the first, as `| head` expects
        except Exception as error:
            if message := _explain(error):
                raise click.ClickException(message) from error
            raise


def _explain(error: Exception) -> str | None:
    """What to say of a failure, unless it is a fault in Clozewise, which needs its traceback."""
    if isinstance(error, ReadableError):
        return str(error)

    from django.db import DatabaseError, OperationalError

    from clozewise.environment import data_folder

    if trouble := disk_trouble(error, data_folder()):
        return trouble
    # The base class itself is how a damaged SQLite file is reported.
    if isinstance(error, OperationalError) or type(error) is DatabaseError:
        return f"The database cannot be used: {error}".strip()
    return str(error) if isinstance(error, OSError) else None


@click.group(
    cls=_Commands,
    commands=[
        start,
        backup,
        restore,
        prepare,
        serve,
        generate,
        import_items,
        export_items,
        import_roster,
        analyse,
        export,
        corpus,
        patterns,
        models,
        manage,
    ],
)
@click.version_option(package_name="clozewise")
def main() -> None:
    """A self-hosted English tutor."""
