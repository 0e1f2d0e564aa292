"""Which dictionary words a word can be a form of."""

from collections import defaultdict
from pathlib import Path

from itembank.files.tsv import read_tsv


class Forms:
    def __init__(self, path: Path) -> None:
        self._lemmas: dict[tuple[str, str], list[str]] = defaultdict(list)
        for row in read_tsv(path):
            for form in (row["word"], *row["forms"].split()):
                self._lemmas[form, row["pos"]].append(row["word"])

    def lemmas(self, word: str, pos: str) -> list[str]:
        """As a verb, "found" gives both "find" and "found"."""
        return self._lemmas.get((word, pos), [])
