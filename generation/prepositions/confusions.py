"""The shipped table of well-known confusions, by first language. It is model-written."""

import csv
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from generation.corpora.table import ANY

KNOWN = "known confusion"


class Confusions:
    def __init__(self, path: Path) -> None:
        self._weights: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                language = ANY if row["language"] == "*" else row["language"]
                context = (language, row["head"] or ANY, row["key"], row["object"] or ANY)
                self._weights[context][row["wrong"]] += int(row["weight"])

    def weights(self, language: str, head: str, key: str, object: str) -> Counter[str]:
        """From 1, a rare slip, to 10. `ANY` finds the rows that leave that part open."""
        return self._weights.get((language, head, key, object), Counter())


load_confusions = cache(Confusions)
