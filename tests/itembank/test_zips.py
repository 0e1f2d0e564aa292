"""An Office file that understates its size is refused, and is not unpacked into memory."""

import tracemalloc
import zlib
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from generation.documents.reading import read_file
from generation.limits import Limits
from itembank.files.tables import read_rows
from itembank.files.zips import unpacks_within
from jobs.errors import ReadableError

LARGE = 20_000_000


def packed(size, method, stated=None):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        archive.writestr("[Content_Types].xml", b" " * size)
        if stated:
            (part,) = archive.filelist
            part.file_size, part.CRC = stated, zlib.crc32(b" " * stated)
    return file


@pytest.mark.parametrize("method", [ZIP_STORED, ZIP_DEFLATED])
@pytest.mark.parametrize("size", [0, 1, 1_000_000, 2_500_000])
def test_a_true_zip_fits_its_own_size_and_no_less(size, method):
    assert unpacks_within(packed(size, method), size)
    assert not unpacks_within(packed(size, method), size - 1)


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_BZIP2])
@pytest.mark.parametrize(
    "read",
    [lambda data: read_rows(data, 1000), lambda data: read_file("a.docx", BytesIO(data), Limits())],
    ids=["xlsx", "docx"],
)
def test_a_part_that_is_larger_than_it_says_is_refused_in_little_memory(read, method):
    data = packed(LARGE, method, stated=100).getvalue()
    with pytest.raises(ReadableError):
        read(packed(1, ZIP_DEFLATED).getvalue())  # imports its library

    tracemalloc.start()
    try:
        with pytest.raises(ReadableError, match="damaged"):
            read(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < LARGE / 4
