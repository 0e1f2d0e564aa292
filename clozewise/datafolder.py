"""The folder that holds everything an installation stores outside PostgreSQL."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from jobs.errors import ReadableError

SECRET = "secret"
DATABASE = "clozewise.sqlite3"
# The folders that a backup holds. All the others are working files.
STORED = ("corpora", "captioners")
# It exists while a restore swaps the old data for the new, which takes several steps.
HALF_RESTORED = "restore-unfinished"
_SERVING = "serve.lock"


def prepare(folder: Path) -> str:
    """Create the folder and its secret if they are new, and return the secret."""
    secret = folder / SECRET
    if not secret.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "secret.lock"):
            if not secret.exists():
                with publishing(secret) as unfinished:
                    unfinished.write_text(secrets.token_urlsafe(50), encoding="ascii")
    # SQLite takes an empty file as a new database, and gives its journals the same mode.
    database = folder / DATABASE
    if not database.exists():
        database.touch(mode=0o600)
    return secret.read_text(encoding="ascii")


@contextmanager
def running_on(folder: Path) -> Iterator[None]:
    """Only one `start` or `restore` at a time."""
    try:
        lock = FileLock(folder / "start.lock").acquire(timeout=0)
    except Timeout:
        raise ReadableError(f"Clozewise is already running on {folder}. Stop it first.") from None
    with lock:
        yield


@contextmanager
def serving(folder: Path) -> Iterator[None]:
    """Any number of separate services at a time. One that starts during a restore waits for it."""
    with (folder / _SERVING).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        yield


@contextmanager
def none_serving(folder: Path) -> Iterator[None]:
    with (folder / _SERVING).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ReadableError(
                f"A `clozewise serve` service is running on {folder}. Stop them all first."
            ) from None
        yield


@contextmanager
def changing_schema(folder: Path) -> Iterator[None]:
    """Commands wait here for another's migration or restore."""
    with FileLock(folder / "schema.lock"):
        yield


def check_whole(folder: Path) -> None:
    if (folder / HALF_RESTORED).exists():
        raise ReadableError(
            f"A restore into {folder} was interrupted. Run `clozewise restore` again."
        )


@contextmanager
def publishing(path: Path) -> Iterator[Path]:
    """Fill a private file in the block. It appears whole, by a rename, or not at all."""
    try:
        with TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as folder:
            unfinished = Path(folder, "unfinished")
            unfinished.touch(mode=0o600)
            yield unfinished
            sync(unfinished)
            unfinished.replace(path)
    except OSError as error:
        if not error.filename or f".{path.name}-" in str(error.filename):
            error.filename = str(path)
        raise
    sync(path.parent)


def sync(path: Path) -> None:
    """Make a file's content, or a folder's list of names, outlast a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
