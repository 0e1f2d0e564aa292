"""Outlast a database that is restarting, or locked by another writer."""

import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, connection

OUTAGES = (OperationalError, InterfaceError)  # a deadlock and a full disk are among the first

_PATIENCE_SECONDS = 30


def patiently[Result](query: Callable[[], Result]) -> Result:
    """Try it until the database is back. It must be safe to repeat, and outside a transaction."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return query()
        except OUTAGES:
            connection.close()  # the next query connects afresh
            if time.monotonic() > deadline:
                raise
            time.sleep(0.25)
