"""The layout of a backup, and the checks that need no database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from clozewise.datafolder import SECRET, STORED
from jobs.errors import ReadableError

FORMAT, VERSION = "clozewise-backup", 1
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    release: str
    made_at: str
    migrations: list[str]  # as "app.name"
    rows: dict[str, int]  # by table
    last_ids: dict[str, int]  # by table, so that a deleted row's id is not given out again
    files: list[str]

    def as_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION} | asdict(self), indent=1)


@dataclass(frozen=True)
class Backup:
    archive: ZipFile
    manifest: Manifest


def member_of(table: str) -> str:
    return f"tables/{table}.arrows"


def is_backup(path: Path) -> bool:
    """By the comment, which comes last in the file."""
    try:
        with ZipFile(path) as archive:
            return archive.comment == FORMAT.encode()
    except BadZipFile:
        return False


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """The whole file is read once first, so that any damage is found before it matters."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                manifest = _read_manifest(archive)
                _check_members(archive, manifest)
        except ReadableError:
            raise
        except Exception:  # zipfile, its decompressors and json share no base class
            raise not_whole(path) from None
    with ZipFile(path) as archive:
        yield Backup(archive, manifest)


def not_whole(path: object) -> ReadableError:
    return ReadableError(f"{path} is not a Clozewise backup, or is damaged or cut short.")


def too_new(release: object) -> ReadableError:
    return ReadableError(
        f"This backup was made by a newer Clozewise ({release}). Upgrade, then restore it."
    )


def _read_manifest(archive: ZipFile) -> Manifest:
    fields = dict(json.loads(archive.read(MANIFEST)))
    if fields.pop("format") != FORMAT:
        raise ValueError
    if fields.pop("version") > VERSION:
        raise too_new(fields.get("release"))
    return Manifest(**fields)


def _check_members(archive: ZipFile, manifest: Manifest) -> None:
    for name in (*manifest.files, *archive.namelist()):
        if name.startswith("/") or ".." in name.split("/"):
            raise ReadableError(f"This backup has a file outside the data folder: {name!r}.")
    needed = {SECRET, *manifest.files, *map(member_of, manifest.rows)}
    is_foreign = any(Path(name).parts[0] not in STORED for name in manifest.files)
    if is_foreign or not needed <= set(archive.namelist()) or archive.testzip():
        raise ValueError
