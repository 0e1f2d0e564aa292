"""The senses of prepositions that the words around them show: "on" before a day is about time."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from itembank.explaining.parts import Highlighted, Mistake
from itembank.files.tsv import read_tsv

_CLASS = re.compile(r"\{([a-z_]+)\}")
_GOES_ON = "…"


class Classes:
    """Named pieces of regular expressions, such as {month}."""

    def __init__(self, path: Path) -> None:
        self._classes = {
            name: "|".join(value[0].split()).replace("_", " ") if isinstance(value, list) else value
            for name, value in tomllib.loads(path.read_text(encoding="utf-8")).items()
        }

    def compile(self, expression: str) -> re.Pattern[str]:
        while _CLASS.search(expression):
            expression = _CLASS.sub(lambda name: f"(?:{self._classes[name[1]]})", expression)
        return re.compile(expression, re.IGNORECASE)


@dataclass(frozen=True)
class Sense:
    name: str
    before: str
    after: str
    pattern: Highlighted
    rule: str
    example: str
    classes: Classes

    @property
    def conditions(self) -> int:
        """With none, it gives the usual meanings of a word that has few."""
        return bool(self.before) + bool(self.after)

    def suits(self, mistake: Mistake) -> bool:
        return bool(self._after.match(mistake.after) and self._before.search(mistake.before))

    @cached_property
    def _before(self) -> re.Pattern[str]:
        return self.classes.compile(self.before and rf"\b(?:{self.before})$")

    @cached_property
    def _after(self) -> re.Pattern[str]:
        """The phrase must end there: "in the morning paper" is not about time."""
        if self.after.endswith(_GOES_ON):
            return self.classes.compile(self.after.removesuffix(_GOES_ON))
        return self.classes.compile(self.after and rf"(?:{self.after}){{end}}")


class Senses:
    def __init__(self, path: Path, classes: Classes) -> None:
        self.by_key: dict[str, list[Sense]] = defaultdict(list)
        for row in read_tsv(path):
            pattern = Highlighted.parse(row["pattern"])
            conditions, texts = (row["before"], row["after"]), (row["rule"], row["example"])
            self.by_key[pattern.key].append(
                Sense(row["sense"], *conditions, pattern, *texts, classes)
            )

    def find(self, mistake: Mistake) -> Sense | None:
        """The one that asks most of the sentence, and among equals the first in the table."""
        found = [each for each in self.by_key.get(mistake.key.lower(), ()) if each.suits(mistake)]
        return max(found, key=lambda each: each.conditions, default=None)
