"""`database.Database` for SQLite."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pyarrow as pa
from django.db import connection, transaction

from clozewise.backups.tables import Table, plain, quoted, read_batches, run
from clozewise.datafolder import sync

_HEADER_PAGE = 4096  # all that a database holds if it was only ever opened
_INDEXES = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"


@contextmanager
def snapshot() -> Iterator[None]:
    run("BEGIN DEFERRED")  # Django's transactions take the write lock at once
    try:
        yield
    finally:
        connection.connection.rollback()


def read(table: Table) -> Iterator[pa.RecordBatch]:
    # The plus does nothing, except keep Django from parsing each date in Python.
    return read_batches(table, (f"+{quoted(column)}" for column in table.kinds))


def last_id(table: Table) -> int:
    return int(run("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", table.name)[0][0] or 0)


def is_in_use() -> bool:
    connection.close()
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # a damaged file is a good reason to restore
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


@contextmanager
def rebuilding(aside: Path) -> Iterator[None]:
    name = connection.settings_dict["NAME"]
    old, new = Path(name), Path(f"{name}-restoring")
    connection.close()
    _remove(new)
    new.touch(mode=0o600)
    connection.settings_dict["NAME"] = new
    try:
        run("PRAGMA journal_mode = MEMORY")  # a half-built file is thrown away in any case
        run("PRAGMA synchronous = OFF")
        yield
        connection.close()
        sync(new)
        for file in _with_journals(old):
            if file.exists() and file.stat().st_size > _HEADER_PAGE:
                shutil.move(file, aside / file.name)
        _remove(old)
        new.replace(old)
        sync(old.parent)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name
        _remove(new)


@contextmanager
def loading(tables: list[Table]) -> Iterator[None]:
    with connection.constraint_checks_disabled(), transaction.atomic():
        indexes = run(_INDEXES)
        for name, _ in indexes:
            run(f"DROP INDEX {quoted(name)}")
        yield
        for _, definition in indexes:
            run(definition)
        connection.check_constraints()


def write(table: Table, batches: Iterable[pa.RecordBatch]) -> None:
    with connection.cursor() as cursor:
        for batch in map(plain, batches):
            names = batch.schema.names
            cursor.executemany(
                f"INSERT INTO {quoted(table.name)} ({quoted(*names)}) "
                f"VALUES ({', '.join(['%s'] * len(names))})",
                list(zip(*(column.to_pylist() for column in batch.columns), strict=True)),
            )


def set_last_id(table: Table, last_id: int) -> None:
    run("DELETE FROM sqlite_sequence WHERE name = %s", table.name)
    run("INSERT INTO sqlite_sequence VALUES (%s, %s)", table.name, last_id)


def _with_journals(file: Path) -> list[Path]:
    return [Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def _remove(database: Path) -> None:
    for file in _with_journals(database):
        file.unlink(missing_ok=True)
