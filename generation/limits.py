from dataclasses import dataclass
from typing import IO

from generation.errors import UnusableTextError

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    text_bytes: int = 2 * MEGABYTE
    file_bytes: int = 20 * MEGABYTE
    unpacked_bytes: int = 100 * MEGABYTE
    sentence_words: int = 120
    import_items: int = 20_000
    roster_learners: int = 5_000
    analysed_answers: int = 200_000


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:g} MB"


def read_bounded(file: IO[bytes], limits: Limits) -> bytes:
    data = file.read(limits.file_bytes + 1)
    if not data:
        raise UnusableTextError("The file is empty.")
    if len(data) > limits.file_bytes:
        raise UnusableTextError(
            f"The file is too large: the limit is {megabytes(limits.file_bytes)}."
        )
    return data
