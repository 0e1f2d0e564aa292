"""The folder that holds everything an installation stores outside PostgreSQL."""

import secrets
from pathlib import Path

from filelock import FileLock


def prepare(folder: Path) -> str:
    """Create the folder and its secret if they are new, and return the secret."""
    secret = folder / "secret"
    if not secret.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret.lock"):
            if not secret.exists():
                unfinished = folder / "secret.new"
                unfinished.touch(mode=0o600)
                unfinished.write_text(secrets.token_urlsafe(50), encoding="ascii")
                unfinished.replace(secret)
    # SQLite takes an empty file as a new database, and gives its journals the same mode.
    database = folder / "clozewise.sqlite3"
    if not database.exists():
        database.touch(mode=0o600)
    return secret.read_text(encoding="ascii")
