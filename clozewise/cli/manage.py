import click

from clozewise.cli.console import set_up_django


@click.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run a Django command, such as changepassword."""
    from django.core.management import execute_from_command_line

    set_up_django()
    execute_from_command_line(["clozewise manage", *arguments])
