import ipaddress
import os
import sys
from http.client import HTTPConnection, HTTPException

import click

from clozewise import logs
from clozewise.cli.console import say, set_up_django
from clozewise.cli.prepare import prepared_installation, print_first_link
from clozewise.cli.serve import LOOPBACK, check_port, port_option
from clozewise.supervisor import Supervisor

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


@click.command()
@port_option
@click.option("--lan", is_flag=True, help="Let phones on the same network connect.")
@click.option("--demo", is_flag=True, help="Add a class of simulated learners.")
def start(port: int, lan: bool, demo: bool) -> None:
    """Run the web server and the workers until Ctrl-C."""
    host = "0.0.0.0" if lan else LOOPBACK
    check_port(host, port)
    if lan:
        os.environ.setdefault("CLOZEWISE_HOSTS", "*")
        if not os.environ.get("CLOZEWISE_ADDRESS"):
            os.environ["CLOZEWISE_ADDRESS"] = f"http://{_lan_address()}:{port}"
    if sys.stderr.isatty() and not os.environ.get("CLOZEWISE_LOG_LEVEL"):
        os.environ["CLOZEWISE_LOG_LEVEL"] = "warning"  # a teacher's terminal is not a log
    logs.name_service("start")
    set_up_django()

    from django.conf import settings
    from django.db import connection

    from tutor.accounts.invitations import invite_administrator

    with prepared_installation():
        if demo:
            _add_demo()
        invitation = invite_administrator()
        connection.close()
        services = [("web", host, str(port)), ("models",), ("chores",), ("scheduler",)]
        with Supervisor(services) as supervisor:
            _wait_for_web(port, supervisor)
            _announce(settings.PUBLIC_ADDRESS or f"http://{LOOPBACK}:{port}", invitation, lan)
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
        connection = HTTPConnection(LOOPBACK, port, timeout=10)
        try:
            connection.request("GET", "/health/")
            connection.getresponse().read()
            return
        except OSError, HTTPException:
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
    print_first_link(address, invitation)
    is_shared = lan or address.startswith("https:")
    say("Press Ctrl-C to stop." if is_shared else "Add --lan to let phones connect. Ctrl-C stops.")
