import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from clozewise import datafolder
from clozewise.backups import restoring
from clozewise.backups.archive import open_backup
from clozewise.backups.saving import back_up
from tests.backups.conftest import FIXTURES, clozewise
from tests.backups.content import file_digests, table_digests
from tests.cast import make_teacher, show, tap
from tutor.accounts.models import User
from tutor.practice.models import Answer

pytestmark = pytest.mark.installation
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite's file.")

FIXTURE = FIXTURES[0]


def elsewhere(work):
    """On another connection, as a web process would."""

    def run():
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(run).result(20)


def rewritten(path, extra=None, without=None, **changes):
    with ZipFile(FIXTURE) as old, ZipFile(path, "w") as new:
        members = {name: old.read(name) for name in old.namelist() if name != without}
        members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | changes)
        for name, data in (members | (extra or {})).items():
            new.writestr(name, data)
    return path


def test_a_backup_is_one_moment_of_a_running_installation(move_to, restore, tmp_path):
    folder = move_to("old").data
    restore(FIXTURE)
    ana, gone = User.objects.get(name="Ana"), make_teacher("gone")
    classroom, gone_id, answers = ana.enrolments.get().classroom, gone.pk, Answer.objects.count()
    gone.delete()
    (folder / "exports").mkdir()
    (folder / "exports" / "answers.csv").write_text("made again on request")
    (bench,) = folder.glob("corpora/*/bench-*")
    miner = sqlite3.connect(bench, isolation_level=None)
    miner.execute("INSERT INTO sentences VALUES ('Only in the journal.')")
    tables, steps = table_digests(), []

    def meanwhile(step):
        steps.append(step)
        if len(steps) == 1:
            shutil.rmtree(folder / "captioners")
        if "practice_answer" in step and Answer.objects.count() == answers:
            elsewhere(lambda: tap(show(ana, classroom), rightly=True))

    with closing(miner):
        back_up(file := tmp_path / "school.zip", meanwhile)
    files = file_digests()
    assert Answer.objects.count() > answers
    assert file.stat().st_mode & 0o777 == 0o600
    assert str(folder).encode() not in file.read_bytes()

    moved = move_to("new").data
    restore(file)

    assert (table_digests(), file_digests()) == (tables, files)
    assert not (moved / "exports").exists()
    assert make_teacher("new").pk > gone_id
    with closing(sqlite3.connect(moved / bench.relative_to(folder))) as copy:
        assert ("Only in the journal.",) in copy.execute("SELECT * FROM sentences")


def test_an_older_schema_is_backed_up_as_it_is_and_migrated_by_the_restore(
    move_to, restore, tmp_path
):
    move_to("old")
    state = MigrationExecutor(connection).migrate([("accounts", "0001_initial")])
    state.apps.get_model("accounts.User").objects.create(username="early", name="Early")
    tables = connection.introspection.table_names()

    made = clozewise("backup", tmp_path)
    assert connection.introspection.table_names() == tables

    refused = clozewise("restore", made.stdout.strip())
    assert (refused.exit_code, "has data already" in refused.stderr) == (1, True)

    state.apps.get_model("accounts.User").objects.create(username="late", name="Late")
    replaced = restore(made.stdout.strip(), "--replace")
    assert [(user.name, user.card_number) for user in User.objects.all()] == [("Early", 0)]
    (aside,) = tmp_path.glob("old/data/replaced_*")
    assert str(aside) in replaced.stderr
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"ATTACH %s AS {aside.name}", [str(aside / datafolder.DATABASE)])
        cursor.execute(f"SELECT name FROM {aside.name}.accounts_user ORDER BY 1")
        assert cursor.fetchall() == [("Early",), ("Late",)]


def test_an_interrupted_restore_leaves_nothing_to_serve(move_to, restore, monkeypatch):
    folder = move_to("new").data
    secret = (folder / "secret").read_text()

    def interrupt(step, *_):
        if not isinstance(step, str) or "accounts_user" in step:
            raise KeyboardInterrupt

    with open_backup(FIXTURE) as backup, pytest.raises(KeyboardInterrupt):
        restoring.restore(backup, report=interrupt)
    assert connection.introspection.table_names() == []
    assert (folder / "secret").read_text() == secret
    assert not list(folder.glob("*restoring*"))

    with monkeypatch.context() as patch:
        patch.setattr(restoring, "_swap_files", interrupt)
        clozewise("restore", FIXTURE)
    for command in (["corpus", "list"], ["backup", folder.parent]):
        assert "Run `clozewise restore` again" in clozewise(*command).stderr

    restore(FIXTURE)
    assert len(clozewise("corpus", "list").stdout.splitlines()) == 3


def test_restore_refuses_while_clozewise_is_running(move_to):
    with datafolder.running_on(move_to("running").data):
        assert "already running" in clozewise("restore", FIXTURE, "--replace").stderr

    call_command("migrate", "jobs", verbosity=0)
    with closing(connection.copy()) as service:
        service.introspection.table_names()
        assert "is using the database" in clozewise("restore", FIXTURE, "--replace").stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("name,class"), "not a Clozewise backup"),
        (lambda path: ZipFile(path, "w").close(), "not a Clozewise backup"),
        (lambda path: path.write_bytes(FIXTURE.read_bytes()[:-200]), "cut short"),
        (lambda path: path.write_bytes(FIXTURE.read_bytes().replace(b"stem", b"stew")), "damaged"),
        (lambda path: rewritten(path, without="tables/practice_answer.arrows"), "damaged"),
        (lambda path: rewritten(path, {"static/a.js": ""}, files=["static/a.js"]), "damaged"),
        (lambda path: rewritten(path, {"corpora/../../a": ""}), "outside the data folder"),
        (lambda path: rewritten(path, version=2, release="9.0"), "newer Clozewise (9.0)"),
        (lambda path: rewritten(path, migrations=["jobs.9999_later"]), "newer Clozewise"),
    ],
)
def test_a_file_that_cannot_be_restored_changes_nothing(spoil, message, tmp_path, monkeypatch):
    monkeypatch.setenv("CLOZEWISE_DATA", str(tmp_path / "data"))
    spoil(file := tmp_path / "backup.zip")

    result = clozewise("restore", file)

    assert (result.exit_code, message in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [file]


def test_backup_overwrites_only_a_backup_and_needs_something_to_save(move_to, tmp_path):
    folder, notes = move_to("empty").data, tmp_path / "notes.txt"
    notes.write_text("Mine")

    assert "is not a backup" in clozewise("backup", notes).stderr
    assert "The database is empty" in clozewise("backup", tmp_path).stderr
    shutil.rmtree(folder)
    assert "nothing to back up" in clozewise("backup", tmp_path).stderr
    assert (notes.read_text(), folder.exists()) == ("Mine", False)


@on_sqlite
def test_sqlite_is_copied_before_each_upgrade_and_three_copies_are_kept(move_to, capsys):
    copies = move_to("old").data / "before-upgrade"
    call_command("migrate", "auth", "0001", verbosity=0)
    assert not copies.exists()
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO auth_group (name) VALUES ('kept')")

    for step in ("0002", "0003", "0004", "0005", "0005"):
        call_command("migrate", "auth", step, verbosity=0)

    said = [line.split()[-1] for line in capsys.readouterr().err.splitlines()]
    assert (len(said), set(said[1:])) == (4, set(map(str, copies.iterdir())))
    with closing(sqlite3.connect(said[-1])) as copy:
        assert copy.execute("SELECT name FROM auth_group").fetchall() == [("kept",)]
        assert not copy.execute(
            "SELECT 1 FROM django_migrations WHERE name LIKE '0005%'"
        ).fetchall()
