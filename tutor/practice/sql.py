"""Plain SQL for the tap, the same on SQLite and PostgreSQL. The ORM would double its cost."""

import fcntl
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import connection, transaction

_of_thread = threading.local()


def run(sql: str, values: Mapping[str, Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def moment(time: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(time)


def for_update() -> str:
    return "" if connection.vendor == "sqlite" else "FOR UPDATE"


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's writers would poll for their turn, so they queue on a file lock."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    if not hasattr(_of_thread, "lock"):
        path = f"{connection.settings_dict['NAME']}-queue"
        _of_thread.lock = os.fdopen(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600), "w")
    fcntl.flock(_of_thread.lock, fcntl.LOCK_EX)
    try:
        with transaction.atomic():
            yield
    finally:
        fcntl.flock(_of_thread.lock, fcntl.LOCK_UN)
