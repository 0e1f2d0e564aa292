import subprocess
from contextlib import suppress
from urllib.request import Request, urlopen

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from benchmarks.installation import COMMAND, wait_for
from clozewise.startup import check_prepared, prepare_database
from jobs.errors import ReadableError
from tests.backups.conftest import FIXTURES

pytestmark = pytest.mark.installation


@pytest.fixture
def serve(installation):
    """Gives a service's process, and a function that reads its log."""
    processes = []

    def run(*arguments):
        log = installation.folder / f"log-{len(processes)}"
        with log.open("w") as output:
            command = [COMMAND, "serve", *map(str, arguments)]
            processes.append(subprocess.Popen(command, env=installation.environment, stderr=output))
        return processes[-1], log.read_text

    yield run
    for process in processes:
        process.terminate()
        process.wait(30)


def fetch(url, headers=()):
    with suppress(OSError), urlopen(Request(url, headers=dict(headers)), timeout=30) as response:
        return response.read().decode()
    return ""


def test_prepared_services_run_apart_with_one_scheduler_at_a_time(installation, serve):
    installation.environment["CLOZEWISE_LOG_LEVEL"] = "debug"
    assert "Run `clozewise prepare` first" in installation.run("serve", "chores").stderr
    token = installation.run("prepare").stdout.split("/")[-2]

    web, webs_log = serve("web", "--port", installation.port)
    schedulers = [serve("scheduler"), serve("scheduler")]
    forged = {"X-Forwarded-For": "192.0.2.66"}
    assert wait_for(lambda: fetch(f"{installation.address}/welcome/{token}/", forged))
    assert "DEBUG web: 200: GET /welcome/<slug:token>/ from 127.0.0.1\n" in webs_log()

    wait_for(lambda: any("stands by" in log() for _, log in schedulers))
    (active, _), (_, standbys_log) = sorted(schedulers, key=lambda each: "stands by" in each[1]())
    assert "takes over" not in standbys_log()
    active.kill()
    wait_for(lambda: "takes over" in standbys_log())

    assert "Stop them all" in installation.run("restore", FIXTURES[0], "--replace").stderr

    web.terminate()
    assert web.wait(30) == 0
    assert webs_log().endswith("INFO web: Ended.\n")


def test_a_database_that_a_newer_release_has_upgraded_is_refused(db):
    MigrationRecorder(connection).record_applied("practice", "9999_later")

    for step in (prepare_database, check_prepared):
        with pytest.raises(ReadableError, match="newer Clozewise"):
            step()
