"""Put a backup in an installation's place. All of it is built first, and nothing is deleted."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from clozewise import datafolder
from clozewise.backups.archive import Backup
from clozewise.backups.database import current_database
from clozewise.backups.files import unpack_file
from clozewise.backups.loading import check_migrations, load
from clozewise.backups.tables import run
from clozewise.datafolder import DATABASE, HALF_RESTORED, SECRET, STORED
from jobs.disks import disk_trouble
from jobs.errors import ReadableError

# Every other row belongs to one of these, or is made by `start`.
_SIGNS_OF_USE = {"accounts_user", "generation_corpus"}


def restore(
    backup: Backup, *, replaces: bool = False, report: Callable[[str], None] = lambda _: None
) -> Path:
    """Returns the folder that the earlier data was moved to."""
    folder, database = Path(settings.DATA_FOLDER), current_database()
    check_migrations(backup.manifest)
    with (
        datafolder.running_on(folder),
        datafolder.none_serving(folder),
        datafolder.changing_schema(folder),
    ):
        if database.is_in_use():
            raise ReadableError("Another program is using the database. Stop it first.")
        if not (replaces or (folder / HALF_RESTORED).exists()):
            _check_unused(folder, backup)
        aside = folder / f"replaced_{timezone.now():%Y%m%d_%H%M%S_%f}"
        with _unpacked(backup, folder / "restoring", report) as staged:
            with database.rebuilding(aside):
                load(backup, database, report)
                (folder / HALF_RESTORED).touch()
                aside.mkdir(mode=0o700)
                datafolder.sync(folder)
            _swap_files(folder, staged, aside)
        (folder / HALF_RESTORED).unlink()
    return aside


def _check_unused(folder: Path, backup: Backup) -> None:
    # A move to PostgreSQL may share the folder with its own SQLite file, but not with another's.
    is_anothers = (
        connection.vendor != "sqlite"
        and (folder / DATABASE).stat().st_size
        and backup.archive.read(SECRET) != (folder / SECRET).read_bytes()
    )
    if is_anothers or _has_data():
        raise ReadableError(
            f"The installation in {folder} has data already. Restore into an empty folder and "
            "database, or add --replace to set that data aside."
        )


def _has_data() -> bool:
    try:
        tables = _SIGNS_OF_USE.intersection(connection.introspection.table_names())
        return any(run(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)
    except DatabaseError as error:
        if disk_trouble(error, settings.DATA_FOLDER):
            raise
        return True  # a damaged database may yet be mended


@contextmanager
def _unpacked(backup: Backup, staged: Path, report: Callable[[str], None]) -> Iterator[Path]:
    shutil.rmtree(staged, ignore_errors=True)  # of a restore that was killed
    try:
        for name in (SECRET, *backup.manifest.files):
            report(f"Restoring {name}")
            unpack_file(backup.archive, name, staged)
        yield staged
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def _swap_files(folder: Path, staged: Path, aside: Path) -> None:
    shutil.copy(folder / SECRET, aside)  # not moved, since any command would make up a new one
    (staged / SECRET).replace(folder / SECRET)
    # An export of the old data must not be served under an id of the new.
    for name in (*STORED, "exports"):
        if (folder / name).exists():
            (folder / name).rename(aside / name)
        if (staged / name).exists():
            (staged / name).rename(folder / name)
    datafolder.sync(folder)
