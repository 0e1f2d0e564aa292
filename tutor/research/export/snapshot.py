from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from tutor.practice.sql import run

# Each query wants a small share of the answers. Left to itself PostgreSQL would read them all for
# each, which is quicker once and slower in the end.
_POSTGRESQL = """SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;
SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off"""


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the database as the first did, and no writer is held up."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            run(_POSTGRESQL, {})
            yield
    else:
        connection.ensure_connection()  # which sets the mode
        sqlite: Any = connection
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
