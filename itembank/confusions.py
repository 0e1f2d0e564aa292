"""The shipped table of well-known confusions, by first language. It is model-written."""

from collections import Counter, defaultdict
from pathlib import Path

from itembank.content import ANY, Words
from itembank.files.tsv import read_tsv

KNOWN = "known confusion"


class Confusions:
    def __init__(self, path: Path) -> None:
        self._weights: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for row in read_tsv(path):
            language = ANY if row["language"] == "*" else row["language"]
            context = (language, row["head"] or ANY, row["key"], row["object"] or ANY)
            self._weights[context][row["wrong"]] += int(row["weight"])

    @property
    def languages(self) -> set[str]:
        return {language for language, *_ in self._weights} - {ANY}

    def weights(self, language: str, head: str, key: str, object: str) -> Counter[str]:
        """From 1, a rare slip, to 10. `ANY` finds the rows that leave that part open."""
        return self._weights.get((language, head, key, object), Counter())

    def particular_to(self, language: str, usage: Words) -> Counter[str]:
        """What tempts this language's speakers here. A slip with these very words counts most."""
        head, key, object_ = usage.head, usage.key, usage.object
        close = self.weights(language, head, key, ANY) + self.weights(language, ANY, key, object_)
        return close + close + self.weights(language, ANY, key, ANY)
