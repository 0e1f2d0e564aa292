"""Write a backup, while Clozewise runs or not. It changes nothing, and migrates nothing."""

from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pyarrow as pa
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from clozewise import datafolder
from clozewise.backups.archive import FORMAT, MANIFEST, Manifest, is_backup, member_of
from clozewise.backups.database import Database, current_database
from clozewise.backups.files import pack_file, stored_files
from clozewise.backups.tables import ANY_FOLDER, Table, tables_of, with_paths_moved
from jobs.errors import ReadableError

_TRIES = 10


class _FilesChangedError(Exception):
    """The files may no longer be those that the database's snapshot names."""


def back_up(path: Path, report: Callable[[str], None] = lambda _: None) -> Manifest:
    datafolder.check_whole(settings.DATA_FOLDER)
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_backup(path))):
        raise ReadableError(f"{path} exists and is not a backup. Choose another name.")
    for _ in range(_TRIES):
        with (
            suppress(_FilesChangedError),
            datafolder.publishing(path) as unfinished,
            ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            return _fill(archive, unfinished.parent, report)
    raise ReadableError("Corpora or captioners kept changing during the backup. Try again.")


def _fill(archive: ZipFile, scratch: Path, report: Callable[[str], None]) -> Manifest:
    database, rows = current_database(), {}
    # Files that are the same before the snapshot and after their copying are those of its moment.
    files = stored_files(settings.DATA_FOLDER)
    with database.snapshot():
        loader, made_at = MigrationLoader(connection), timezone.now()
        applied = _applied(loader)
        _pack_files(archive, files, scratch, report)
        tables = tables_of(loader.project_state(applied))
        for table in tables:
            rows[table.name] = _pack_table(archive, database, table, report)
        manifest = Manifest(
            release=version("clozewise"),
            made_at=made_at.isoformat(timespec="seconds"),
            migrations=[*map(".".join, applied)],
            rows=rows,
            last_ids={table.name: database.last_id(table) for table in tables if table.serial},
            files=files,
        )
    archive.writestr(datafolder.SECRET, settings.SECRET_KEY)
    archive.writestr(MANIFEST, manifest.as_json())
    archive.comment = FORMAT.encode()
    return manifest


def _applied(loader: MigrationLoader) -> list[tuple[str, str]]:
    if not (applied := sorted(loader.applied_migrations)):
        raise ReadableError(
            "The database is empty, so there is nothing to back up. "
            "Are CLOZEWISE_DATA and DATABASE_URL the same as for `clozewise start`?"
        )
    if any(each not in loader.graph.nodes for each in applied):
        raise ReadableError("A newer Clozewise has used this database. Back it up with that one.")
    return applied


def _pack_files(
    archive: ZipFile, files: list[str], scratch: Path, report: Callable[[str], None]
) -> None:
    try:
        for name in files:
            report(f"Copying {name}")
            pack_file(archive, settings.DATA_FOLDER, name, scratch)
    finally:  # a file that has gone is no failure, but a reason to start again
        if stored_files(settings.DATA_FOLDER) != files:
            raise _FilesChangedError


def _pack_table(
    archive: ZipFile, database: Database, table: Table, report: Callable[[str], None]
) -> int:
    rows, options = 0, pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    uncompressed = ZipInfo(member_of(table.name))
    with (
        archive.open(uncompressed, "w", force_zip64=True) as member,
        pa.ipc.new_stream(member, table.schema, options=options) as stream,
    ):
        for batch in database.read(table):
            stream.write_batch(with_paths_moved(batch, table, settings.DATA_FOLDER, ANY_FOLDER))
            rows += len(batch)
            report(f"Copying {table.name}: {rows:,} rows")
    return rows
