import ipaddress
import os
import socket
import sys
from http.client import HTTPConnection, HTTPException

import click

from clozewise.cli.console import say, set_up_django
from clozewise.supervisor import Supervisor

_LOOPBACK = "127.0.0.1"
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on the same network connect.")
@click.option("--demo", is_flag=True, help="Add a class of simulated learners.")
def start(port: int, lan: bool, demo: bool) -> None:
    """Run the web server and the workers until Ctrl-C."""
    host = "0.0.0.0" if lan else _LOOPBACK
    _check_port(host, port)
    if lan:
        os.environ.setdefault("CLOZEWISE_HOSTS", "*")
        if not os.environ.get("CLOZEWISE_ADDRESS"):
            os.environ["CLOZEWISE_ADDRESS"] = f"http://{_lan_address()}:{port}"
    set_up_django()

    from django.conf import settings
    from django.db import connection
    from filelock import FileLock, Timeout

    from clozewise.startup import prepare_installation
    from tutor.accounts.invitations import invite_administrator

    try:
        lock = FileLock(settings.DATA_FOLDER / "start.lock").acquire(timeout=0)
    except Timeout:
        raise click.ClickException(
            f"Clozewise is already running on {settings.DATA_FOLDER}."
        ) from None
    with lock:
        say(f"Preparing {settings.DATA_FOLDER}")
        prepare_installation()
        if demo:
            _add_demo()
        invitation = invite_administrator()
        connection.close()
        with Supervisor([("web", host, str(port)), ("models",), ("chores",)]) as supervisor:
            _wait_for_web(port, supervisor)
            _announce(settings.PUBLIC_ADDRESS or f"http://{_LOOPBACK}:{port}", invitation, lan)
            supervisor.watch()
    say("Stopped.")


def _add_demo() -> None:
    from django.utils import timezone

    from tutor.desk.demo import set_up_demo

    demo = set_up_demo(timezone.now())
    click.echo(f"Demo teacher: username {demo.teacher}, password {demo.teachers_password}")
    click.echo(
        f"Demo learner: class code {demo.code}, name {demo.learner}, "
        f"password {demo.learners_password}"
    )
    click.echo(f"Demo researcher: username {demo.researcher}, password {demo.researchers_password}")


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise click.ClickException(
            f"Port {port} cannot be used ({cause}). Choose another with --port."
        ) from error


def _lan_address() -> str:
    import ifaddr

    addresses = [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not adapter.name.startswith(_VIRTUAL_ADAPTERS)
    ]
    usable = [each for each in map(ipaddress.ip_address, addresses) if not each.is_loopback]
    if not usable:
        raise click.ClickException("--lan needs a network, and this computer is on none.")
    return str(min(usable, key=lambda each: (each.is_link_local, not each.is_private)))


def _wait_for_web(port: int, supervisor: Supervisor) -> None:
    for _ in range(600):
        connection = HTTPConnection(_LOOPBACK, port, timeout=10)
        try:
            connection.request("GET", "/")
            connection.getresponse().read()
            return
        except (OSError, HTTPException):
            if supervisor.stopping.wait(0.1):
                return
        finally:
            connection.close()
    raise click.ClickException("The web server did not start. Its messages are above.")


def _announce(address: str, invitation: str | None, lan: bool) -> None:
    if lan:
        import segno

        segno.make_qr(address).terminal(sys.stdout, compact=True)
    click.echo(f"Clozewise is running at {address}/")
    if invitation:
        click.echo(f"Create the first teacher's account (works once): {address}{invitation}")
    say("Press Ctrl-C to stop." if lan else "Add --lan to let phones connect. Ctrl-C stops.")
