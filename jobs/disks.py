"""Recognise a full or read-only disk in any library's error, for commands, pages and jobs alike."""

import errno
import sqlite3
from pathlib import Path

_FULL = "the disk is full. Free some space and try again."
_READ_ONLY = "it is read-only. Make it writable and try again."
_EITHER = "the disk is full, read-only or failing. Check it and try again."

_OF_SYSTEM = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EFBIG: _FULL, errno.EROFS: _READ_ONLY}
_OF_SQLITE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_IOERR: _EITHER,
    sqlite3.SQLITE_CANTOPEN: _EITHER,
}
_OF_POSTGRESQL = {"53100": _FULL, "25006": _READ_ONLY}


def disk_trouble(error: BaseException | None, folder: Path) -> str | None:
    """What to tell the operator, if the disk is at fault. SQLite's files are in `folder`."""
    while error:
        if message := _explain(error, folder):
            return message
        error = error.__cause__ or error.__context__
    return None


def _explain(error: BaseException, folder: Path) -> str | None:
    if isinstance(error, OSError):
        place, cause = str(error.filename or "a file"), _OF_SYSTEM.get(error.errno or 0)
        if isinstance(error, PermissionError) and Path(place).is_relative_to(folder):
            cause = "this user is not allowed to. Check the folder's owner and permissions."
    elif isinstance(error, sqlite3.Error):
        # The low byte is the kind of error, and the rest says which call met it.
        place, cause = str(folder), _OF_SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    else:
        place, cause = "PostgreSQL", _OF_POSTGRESQL.get(getattr(error, "pgcode", ""))
    return cause and f"Clozewise cannot write to {place}: {cause}"
