"""`database.Database` for PostgreSQL."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pyarrow as pa
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from pyarrow import csv

from clozewise.backups.tables import Table, plain, quoted, read_batches, run

_AS_PLAIN = {
    "BooleanField": "{}::int",
    "DateField": "{}::text",
    "DateTimeField": "({} AT TIME ZONE 'UTC')::text",
    "JSONField": "{}::text",
    "UUIDField": "replace({}::text, '-', '')",
}
_OTHER_CLIENTS = """
SELECT 1 FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user AND pid != pg_backend_pid()"""
# Each gives pairs of statements: to drop one, and to make it again.
_REFERENCES = """
SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
    format('ALTER TABLE %%s ADD CONSTRAINT %%I ', conrelid::regclass, conname)
        || pg_get_constraintdef(oid)
FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])"""
_INDEXES = """
SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid)
FROM pg_index WHERE NOT indisunique AND indrelid = ANY(%s::regclass[])"""


@contextmanager
def snapshot() -> Iterator[None]:
    with transaction.atomic():
        run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def read(table: Table) -> Iterator[pa.RecordBatch]:
    kinds = table.kinds.items()
    return read_batches(table, (_AS_PLAIN.get(kind, "{}").format(quoted(c)) for c, kind in kinds))


def last_id(table: Table) -> int:
    query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
    return int(run(query, quoted(table.name), table.serial)[0][0] or 0)


def is_in_use() -> bool:
    """Clozewise may be running on another machine, with a data folder of its own."""
    return bool(_own_tables() and run(_OTHER_CLIENTS))


@contextmanager
def rebuilding(aside: Path) -> Iterator[None]:
    with transaction.atomic():
        if tables := _own_tables():
            run(f"CREATE SCHEMA {quoted(aside.name)}")
        for table in tables:
            run(f"ALTER TABLE {quoted(table)} SET SCHEMA {quoted(aside.name)}")
        yield
        if tables:
            (aside / "postgresql.txt").write_text(f"The tables are in the schema {aside.name}.\n")


@contextmanager
def loading(tables: list[Table]) -> Iterator[None]:
    names = [quoted(table.name) for table in tables]
    statements = run(_INDEXES, names) + run(_REFERENCES, names)
    for drop, _ in statements:
        run(drop)
    yield
    run(f"ANALYZE {', '.join(names)}")
    for _, make in statements:
        run(make)


def write(table: Table, batches: Iterable[pa.RecordBatch]) -> None:
    """Arrow quotes every text and leaves a null empty, which is how COPY tells them apart."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for batch in batches:
            text = BytesIO()
            csv.write_csv(plain(batch), text, csv.WriteOptions(include_header=False))
            text.seek(0)
            target = f"{quoted(table.name)} ({quoted(*batch.schema.names)})"
            cursor.copy_expert(f"COPY {target} FROM STDIN (FORMAT csv)", text, 1 << 20)


def set_last_id(table: Table, last_id: int) -> None:
    query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)"
    run(query, quoted(table.name), table.serial, last_id + 1)


def _own_tables() -> list[str]:
    """Of whichever release made them. Another program's tables are left alone."""
    apps = {app for app, _ in MigrationRecorder(connection).applied_migrations()}
    starts = tuple(f"{app}_" for app in (*apps, "django"))
    return [name for name in connection.introspection.table_names() if name.startswith(starts)]
