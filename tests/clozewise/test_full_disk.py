import errno
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from jobs.disks import disk_trouble
from tests.backups.conftest import FIXTURES
from tests.cast import make_item, show
from tutor.practice.models import Answer


@contextmanager
def no_file_grows_past(size):
    """Writes fail as they do on a full disk, for root too."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_database():
    on, off = {
        "sqlite": ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
        "postgresql": ("SAVEPOINT w; SET TRANSACTION READ ONLY", "ROLLBACK TO w"),
    }[connection.vendor]
    connection.cursor().execute(on)
    try:
        yield
    finally:
        connection.cursor().execute(off)


@pytest.mark.parametrize(
    ("arguments", "size"), [(["corpus", "list"], 10), (["manage", "migrate"], 5_000)]
)
def test_a_command_names_a_full_disk_in_one_line(arguments, size, installation):
    installation.environment.pop("DATABASE_URL", None)
    installation.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    with no_file_grows_past(size):
        result = installation.run(*arguments)

    (line,) = result.stderr.splitlines()
    assert line.startswith(f"Error: Clozewise cannot write to {installation.data}")
    assert (result.returncode, "the disk is full" in line) == (1, True)


def test_a_restore_that_fills_the_disk_leaves_no_folder_behind(installation):
    installation.environment.pop("DATABASE_URL", None)
    installation.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    with no_file_grows_past(100_000):
        result = installation.run("restore", FIXTURES[0])

    assert "the disk is full" in result.stderr
    assert not installation.data.exists()


def test_a_tap_that_cannot_be_stored_gets_a_503_and_counts_when_it_is_sent_again(
    phone, learner, classroom, caplog
):
    make_item(classroom.own_bank)
    tap = reverse("practice:answer", args=[show(learner, classroom).pk])

    with read_only_database():
        refused = phone.post(tap, {"choice": "0"}, headers={"Accept-Language": "es"})

    assert (refused.status_code, Answer.objects.count()) == (503, 0)
    assert "Su disco está lleno" in refused.text
    assert "it is read-only" in caplog.text
    assert (phone.post(tap, {"choice": "0"}).status_code, Answer.objects.count()) == (200, 1)


def test_an_upload_that_fills_the_disk_gets_a_503(teacher):
    desk = Client(enforce_csrf_checks=True, raise_request_exception=False)
    desk.force_login(teacher)
    desk.get(reverse("desk:corpora"))

    with no_file_grows_past(5_000_000):
        file = SimpleUploadedFile("big.txt", b"a" * 6_000_000)
        response = desk.post(reverse("desk:corpora"), {"file": file})

    assert (response.status_code, "disk is full" in response.text) == (503, True)


def test_only_the_disks_faults_are_blamed_on_it(tmp_path):
    def failure_of(sql):
        with closing(sqlite3.connect(":memory:")) as db, pytest.raises(sqlite3.Error) as caught:
            db.executescript(sql)
        return disk_trouble(caught.value, tmp_path)

    def refusal(number, path):
        return disk_trouble(OSError(number, "", str(path)), tmp_path)

    assert "the disk is full" in failure_of("PRAGMA max_page_count = 1; CREATE TABLE t (a)")
    assert "it is read-only" in refusal(errno.EROFS, tmp_path / "start.lock")
    assert "permissions" in refusal(errno.EACCES, tmp_path / "secret")
    assert failure_of("SELECT * FROM nowhere") is None
    assert refusal(errno.EACCES, tmp_path.parent / "essay.txt") is None
