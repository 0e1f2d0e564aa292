import os
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import click

from clozewise.cli.console import set_up_django

LOOPBACK, PORT = "127.0.0.1", 8000

port_option = click.option("--port", type=click.IntRange(1, 65535), default=PORT, show_default=True)


@click.group()
def serve() -> None:
    """Run one of the services that `start` runs together."""


@serve.command()
@click.option("--host", type=ip_address, metavar="IP", default=LOOPBACK, show_default=True)
@port_option
def web(host: IPv4Address | IPv6Address, port: int) -> None:
    """Serve the pages."""
    check_port(str(host), port)
    _run("web", host, port)


@serve.command()
def models() -> None:
    """Make items, with the models kept loaded."""
    _run("models")


@serve.command()
def chores() -> None:
    """Do downloads, imports and the periodic tasks."""
    _run("chores")


@serve.command()
def scheduler() -> None:
    """Queue the periodic tasks. A second one stands by."""
    _run("scheduler")


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise click.ClickException(
            f"Port {port} cannot be used on {host} ({cause}). Choose another with --port."
        ) from error


def _run(name: str, *arguments: object) -> None:
    set_up_django()

    from django.conf import settings

    from clozewise import datafolder, services
    from clozewise.startup import check_prepared

    with datafolder.serving(settings.DATA_FOLDER):
        check_prepared()
        services.run(name, *map(str, arguments))
