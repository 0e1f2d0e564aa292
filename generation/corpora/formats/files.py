"""Open a corpus file as lines, however it is compressed and encoded, without reading it whole."""

import bz2
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from generation.errors import CorpusError
from generation.limits import Limits
from itembank.files.decoding import encoding_of

UNDECODABLE = "\ufffd"

_SAMPLE_BYTES = 500_000
_LONGEST_LINE = 2_000_000
_MOST_TIMES_PACKED = 50  # prose packs about 3 times, and CoNLL-U about 10
_NOT_ASCII = bytes(range(128, 256))


class OverpackedError(CorpusError):
    def __init__(self) -> None:
        super().__init__(
            f"The file unpacks to over {_MOST_TIMES_PACKED} times its size. "
            "Unpack it first, and add it with the command “clozewise corpus add”."
        )


def suffix_of(path: Path) -> str:
    """The suffix under any compression: ".conllu" for "train.conllu.gz"."""
    return Path(path.name.lower().removesuffix(".gz").removesuffix(".bz2")).suffix


def most_unpacked(path: Path, limits: Limits) -> int:
    """A corpus may be of any size, but a small upload must not fill the disk."""
    return max(limits.unpacked_bytes, _MOST_TIMES_PACKED * path.stat().st_size)


def read_lines(path: Path, limits: Limits) -> Iterator[str]:
    """A line keeps its ending. One that is endless comes in pieces."""
    try:
        most = most_unpacked(path, limits)
        with _open(path) as file:
            sample = file.read(_SAMPLE_BYTES)
            if not sample:
                raise CorpusError("The file is empty.")
            if len(sample) == _SAMPLE_BYTES and b"\0" not in sample:
                sample = sample.rstrip(_NOT_ASCII)  # UTF-8 may be cut inside a character
            file.seek(0)
            text = io.TextIOWrapper(file, encoding_of(sample), errors="replace")
            size = 0
            while line := text.readline(_LONGEST_LINE):
                if (size := size + len(line)) > most:
                    raise OverpackedError
                yield line.removeprefix("\ufeff")
    except (EOFError, zlib.error, OSError) as error:
        raise CorpusError(f"The file is damaged or cannot be read: {error}") from error


def blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines between blank ones, each with the number of its first line."""
    block: list[str] = []
    number = 0
    for number, line in enumerate(lines, 1):
        if line.strip():
            block.append(line.strip(" \r\n"))
        elif block:
            yield number - len(block), block
            block = []
    if block:
        yield number + 1 - len(block), block


def _open(path: Path) -> IO[bytes]:
    opener: Any = {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix.lower(), open)
    return cast(IO[bytes], opener(path, "rb"))
