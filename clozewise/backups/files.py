"""The data folder's own files, on their way into a backup and out of it."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from clozewise.backups.copies import copy_database
from clozewise.datafolder import STORED, publishing

_SQLITE, _IN_WAL_MODE = b"SQLite format 3\0", b"\2\2"


def stored_files(folder: Path) -> list[str]:
    """Without SQLite's journals, or the temporary folders in which files are being written."""
    names = []
    for top in STORED:
        for parent, folders, files in os.walk(folder / top, onerror=_unless_gone):
            folders[:] = [name for name in folders if not name.startswith(("tmp", "."))]
            kept = (name for name in files if not name.endswith(("-wal", "-shm", "-journal")))
            names += [Path(parent, name).relative_to(folder).as_posix() for name in kept]
    return sorted(names)


def pack_file(archive: ZipFile, folder: Path, name: str, scratch: Path) -> None:
    source = folder / name
    with TemporaryDirectory(dir=scratch) as temporary:
        if _is_live_database(source):
            copy_database(source, source := Path(temporary, "copy"))
        with source.open("rb") as file, archive.open(name, "w", force_zip64=True) as member:
            shutil.copyfileobj(file, member)


def unpack_file(archive: ZipFile, name: str, folder: Path) -> None:
    target = folder / name
    target.parent.mkdir(parents=True, exist_ok=True)
    with publishing(target) as new, archive.open(name) as member, new.open("wb") as file:
        shutil.copyfileobj(member, file)


def _is_live_database(path: Path) -> bool:
    """A corpus that is being mined is one. Every other file is replaced whole, or not at all."""
    with path.open("rb") as file:
        head = file.read(20)
    is_upload = path.name.startswith("upload")  # which may hold anything
    return head.startswith(_SQLITE) and head.endswith(_IN_WAL_MODE) and not is_upload


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
