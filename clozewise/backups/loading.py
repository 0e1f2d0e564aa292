"""Fill an empty database from a backup: its own schema, then its rows, then today's schema."""

from collections.abc import Callable, Iterable, Iterator

import pyarrow as pa
from django.conf import settings
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from clozewise.backups.archive import Backup, Manifest, member_of, not_whole, too_new
from clozewise.backups.database import Database
from clozewise.backups.tables import ANY_FOLDER, Table, quoted, run, tables_of, with_paths_moved
from clozewise.upgrades import finish_upgrade
from jobs.errors import ReadableError


def check_migrations(manifest: Manifest) -> None:
    if not set(manifest.migrations) <= set(_known_migrations()):
        raise too_new(manifest.release)


def load(backup: Backup, database: Database, report: Callable[[str], None]) -> None:
    report("Making the tables")
    tables = tables_of(_migrate(backup.manifest.migrations))
    if {table.name for table in tables} != set(backup.manifest.rows):
        raise not_whole(backup.archive.filename)
    try:
        with database.loading(tables):
            for table in tables:
                _load_table(backup, database, table, report)
            report("Making the indexes and checking the references")
    except (DataError, IntegrityError) as error:
        raise ReadableError(
            f"The database refused a row, so nothing was restored: {error}".strip()
        ) from error
    except pa.ArrowInvalid as error:
        raise not_whole(backup.archive.filename) from error
    _migrate(_known_migrations())


def _known_migrations() -> list[str]:
    return [*map(".".join, MigrationLoader(None).graph.nodes)]


def _migrate(names: Iterable[str]) -> ProjectState:
    """Unlike the command, it sends no signal that makes rows or copies the database."""
    executor, wanted = MigrationExecutor(connection, _settle), set(names)
    targets = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(targets) if str(step[0]) in wanted]
    state = executor.migrate(targets, plan)
    finish_upgrade(plan)
    return state


def _settle(*_: object) -> None:
    """All share one transaction, and PostgreSQL alters no table that has checks outstanding."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def _load_table(
    backup: Backup, database: Database, table: Table, report: Callable[[str], None]
) -> None:
    name = quoted(table.name)
    run(f"DELETE FROM {name}")  # what a migration has put there is in the backup too
    database.write(table, _batches(backup, table, report))
    if table.serial:
        highest = run(f"SELECT max({quoted(table.serial)}) FROM {name}")[0][0] or 0
        database.set_last_id(table, max(highest, backup.manifest.last_ids.get(table.name, 0)))


def _batches(
    backup: Backup, table: Table, report: Callable[[str], None]
) -> Iterator[pa.RecordBatch]:
    rows, expected = 0, backup.manifest.rows[table.name]
    with backup.archive.open(member_of(table.name)) as member, pa.ipc.open_stream(member) as stream:
        if set(stream.schema) != set(table.schema):
            raise not_whole(backup.archive.filename)
        for batch in stream:
            yield with_paths_moved(batch, table, ANY_FOLDER, settings.DATA_FOLDER)
            rows += len(batch)
            report(f"Restoring {table.name}: {rows:,} of {expected:,} rows")
    if rows != expected:
        raise not_whole(backup.archive.filename)
