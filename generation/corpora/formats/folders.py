"""The files of a corpus that is a folder, or a zip of one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from generation.corpora.formats.files import OverpackedError, most_unpacked
from generation.errors import CorpusError
from generation.limits import Limits
from itembank.files.zips import stated_size

type Files = Mapping[str, Callable[[], bytes]]  # by path within the corpus


@contextmanager
def files_in(path: Path, limits: Limits) -> Iterator[Files]:
    most = limits.file_bytes + 1  # of each file: enough for its reader to refuse it
    if path.is_dir():
        found = filter(Path.is_file, path.rglob("*"))
        yield {each.relative_to(path).as_posix(): partial(_read, each, most) for each in found}
        return
    with _unzipping():
        archive = ZipFile(path)
    with archive:
        if stated_size(path) > most_unpacked(path, limits):
            raise OverpackedError
        parts = (part for part in archive.filelist if not part.filename.endswith("/"))
        yield {part.filename: partial(_unzip, archive, part, most) for part in parts}


def _read(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise CorpusError(f"The file cannot be read: {error.strerror}.") from error


def _unzip(archive: ZipFile, part: ZipInfo, most: int) -> bytes:
    with _unzipping(), archive.open(part) as file:
        return file.read(most)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zipfile and its decompressors share no base class
        raise CorpusError("The zip file is damaged, or protected by a password.") from error
