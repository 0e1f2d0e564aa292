"""Real text of a given size."""

import gzip
from collections.abc import Iterator
from pathlib import Path


def corpus_lines(data: Path, name: str) -> Iterator[str]:
    with gzip.open(data / f"corpora/{name}-en.txt.gz", "rt", encoding="utf-8") as file:
        yield from file


def first_words(lines: Iterator[str], words: int) -> str:
    taken = []
    while words > 0 and (line := next(lines, "")):
        taken.append(line)
        words -= len(line.split())
    return "".join(taken)
