import click

from clozewise.cli.console import set_up_django


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run a Django command, such as changepassword."""
    from django.core.management import execute_from_command_line

    set_up_django()
    _check_disk()
    execute_from_command_line(["clozewise manage", *arguments])


def _check_disk() -> None:
    """Django's own checks would take a full disk for an SQLite that does not support JSON."""
    from django.conf import settings
    from django.db import DatabaseError, connection

    from jobs.disks import disk_trouble

    try:
        if connection.vendor == "sqlite":
            connection.introspection.table_names()
    except DatabaseError as error:
        if trouble := disk_trouble(error, settings.DATA_FOLDER):
            raise click.ClickException(trouble) from error
