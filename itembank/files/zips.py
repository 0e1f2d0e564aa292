"""How large a zip is when unpacked, found without unpacking it into memory."""

from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

_PIECE_BYTES = 1_000_000


def stated_size(file: IO[bytes] | Path) -> int:
    with ZipFile(file) as archive:
        return sum(part.file_size for part in archive.filelist)


def unpacks_within(file: IO[bytes] | Path, most: int) -> bool:
    """For an Office file. Raises BadZipFile if a part is not of the size that it states.

    Their libraries read a part whole, and zipfile cuts it to that size only after unpacking it.
    """
    if stated_size(file) > most:
        return False
    with ZipFile(file) as archive:
        for part in archive.filelist:
            _check_size(archive, part)
    return True


def _check_size(archive: ZipFile, part: ZipInfo) -> None:
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # no other is read in pieces
        raise BadZipFile(part.filename)
    stated = part.file_size
    part.file_size += 1  # so that zipfile lets an excess show
    with archive.open(part) as data:
        if sum(map(len, iter(partial(data.read, _PIECE_BYTES), b""))) != stated:
            raise BadZipFile(part.filename)
