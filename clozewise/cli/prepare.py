from collections.abc import Iterator
from contextlib import contextmanager

import click

from clozewise.cli.console import say, set_up_django
from clozewise.cli.serve import LOOPBACK, PORT


@click.command()
@click.option("--no-link", is_flag=True, help="Make no link for the first teacher's account.")
def prepare(no_link: bool) -> None:
    """Get ready for `serve`, at first and after an upgrade."""
    set_up_django()

    from django.conf import settings

    from tutor.accounts.invitations import invite_administrator

    with prepared_installation():
        if not no_link:
            address = settings.PUBLIC_ADDRESS or f"http://{LOOPBACK}:{PORT}"
            print_first_link(address, invite_administrator())
    say("Ready.")


@contextmanager
def prepared_installation() -> Iterator[None]:
    """No other `start` or `prepare` can use the data folder until the block ends."""
    from django.conf import settings

    from clozewise import datafolder
    from clozewise.startup import prepare_installation

    with datafolder.running_on(settings.DATA_FOLDER):
        say(f"Preparing {settings.DATA_FOLDER}")
        prepare_installation()
        yield


def print_first_link(address: str, invitation: str | None) -> None:
    if invitation:
        click.echo(f"Create the first teacher's account (works once): {address}{invitation}")
