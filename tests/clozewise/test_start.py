import json
import re
import shutil
import signal
import socket
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest

from benchmarks.installation import free_port, wait_for

pytestmark = pytest.mark.installation


def page(url):
    try:
        with urlopen(url, timeout=30) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def descendants(installation):
    return psutil.Process(installation.process.pid).children(recursive=True)


def are_gone(processes):
    return not any(
        each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes
    )


def workers_are_ready(installation):
    health = json.loads(page(f"{installation.address}/health/")[1])
    return health["models"] and health["chores"]


def models_imported(output):
    """Needs PYTHONPROFILEIMPORTTIME, with which every process lists what it imports."""
    imported = set(re.findall(r"\| +(\w+)$", output, re.MULTILINE))
    assert "click" in imported
    return imported & {"torch", "spacy", "stanza", "transformers", "nltk", "ctranslate2"}


def test_help_loads_no_model(installation):
    installation.environment["PYTHONPROFILEIMPORTTIME"] = "1"

    assert not models_imported(installation.run("--help").stderr)


def test_start_is_safe_by_default_mends_its_children_and_stops_cleanly(installation):
    installation.start()
    secret = installation.data / "secret"
    assert page(installation.setup_link)[0] == 200
    assert "URLconf" not in page(f"{installation.address}/nowhere/")[1]
    assert secret.stat().st_mode & 0o077 == 0

    second = installation.run("start", "--port", free_port())
    assert second.returncode == 1
    assert "already running" in second.stderr

    def workers():
        return [each for each in descendants(installation) if "models" in each.cmdline()]

    (killed,) = workers()
    killed.kill()
    wait_for(lambda: "Restarting models" in installation.output and workers())

    processes, first_secret = descendants(installation), secret.read_text()
    assert installation.stop(signal.SIGINT) == 0
    assert wait_for(lambda: are_gone(processes), 10)

    shutil.rmtree(installation.data / "heard", ignore_errors=True)
    installation.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    installation.start()
    assert secret.read_text() == first_secret
    wait_for(lambda: workers_are_ready(installation))
    assert not models_imported(installation.output)
    processes = descendants(installation)
    installation.stop(signal.SIGKILL)
    assert wait_for(lambda: are_gone(processes), 10)


def test_lan_prints_a_qr_code_of_the_address(installation):
    installation.environment["CLOZEWISE_ADDRESS"] = installation.address

    installation.start("--lan")

    assert "█" in installation.output
    assert page(installation.setup_link)[0] == 200


def test_a_port_in_use_is_named(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        result = installation.run("start", "--port", installation.port)

    assert result.returncode == 1
    assert f"Port {installation.port} cannot be used" in result.stderr
