"""Copy an SQLite database before it is migrated, so that an upgrade can be taken back."""

import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connections
from django.db.migrations.recorder import MigrationRecorder

from clozewise.datafolder import publishing

_KEPT = 3


def copy_before_migrating(using: str, plan: Sequence[object] = (), **_: object) -> None:
    """It receives `pre_migrate`, so it runs whichever command migrates."""
    connection = connections[using]
    if connection.vendor != "sqlite" or not plan:
        return
    if not (applied := MigrationRecorder(connection).applied_migrations()):
        return
    folder = Path(settings.DATA_FOLDER, "before-upgrade")
    folder.mkdir(mode=0o700, exist_ok=True)
    # Named by its schema, so an upgrade that fails again and again pushes out no other copy.
    copy = folder / f"schema-{len(applied)}.sqlite3"
    with publishing(copy) as unfinished:
        copy_database(Path(connection.settings_dict["NAME"]), unfinished)
    for old in sorted(folder.glob("*.sqlite3"), key=lambda each: each.stat().st_mtime)[:-_KEPT]:
        old.unlink()
    print(f"Upgrading the database. A copy of it as it was is in {copy}", file=sys.stderr)


def copy_database(source: Path, target: Path) -> None:
    """One moment of it, with what is still in its journal, while others go on writing."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
