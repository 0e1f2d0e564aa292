"""Write without holding up learners, whose taps share SQLite's one write lock with all else."""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_of_thread = threading.local()


def can_take_turns() -> bool:
    """Other databases lock only rows, and an open transaction has SQLite's lock already."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's writers would poll for their turn, so they queue on a file lock."""
    if not can_take_turns():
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
