"""What a backup and a restore ask of SQLite and of PostgreSQL."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

import pyarrow as pa
from django.db import connection

from clozewise.backups import postgresql, sqlite
from clozewise.backups.tables import Table


class Database(Protocol):
    def snapshot(self) -> AbstractContextManager[None]:
        """Reads in the block see the moment of the first one, and hold up no writer."""

    def read(self, table: Table) -> Iterator[pa.RecordBatch]: ...

    def last_id(self, table: Table) -> int: ...

    def is_in_use(self) -> bool:
        """By any other process."""

    def rebuilding(self, aside: Path) -> AbstractContextManager[None]:
        """The block fills an empty database, which takes the old one's place only as it ends.

        The old one is kept: a file in the folder `aside`, and tables in a schema of that name.
        """

    def loading(self, tables: list[Table]) -> AbstractContextManager[None]:
        """Indexes are made, and references checked, once as the block ends."""

    def write(self, table: Table, batches: Iterable[pa.RecordBatch]) -> None: ...

    def set_last_id(self, table: Table, last_id: int) -> None: ...


def current_database() -> Database:
    if connection.vendor == "sqlite":
        return sqlite
    return postgresql
