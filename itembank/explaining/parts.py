"""A mistake, and the parts of its explanation."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from itembank.content import GAP, Words

_WORD_OR_MARK = re.compile(r"\w+(?:['-]\w+)*|[^\w\s]")
_REACH = 200  # characters on each side of the gap; no rule looks further


@dataclass(frozen=True)
class Mistake:
    stem: str
    key: str
    chosen: str  # empty for "I don't know"
    usage: Words | None = None
    language: str = ""  # the learner's first

    @cached_property
    def before(self) -> str:
        return " ".join(self.stem.partition(GAP)[0][-_REACH:].split())

    @cached_property
    def after(self) -> str:
        return " ".join(self.stem.partition(GAP)[2][:_REACH].split())

    @cached_property
    def words_before(self) -> list[str]:
        return words_of(self.before)

    @cached_property
    def words_after(self) -> list[str]:
        return words_of(self.after)

    @property
    def does_not_fit(self) -> str:
        return f"“{self.chosen[:1].upper()}{self.chosen[1:]}” does not fit here."


class Highlighted(NamedTuple):
    """A pattern, with its key apart so that a page can make it stand out."""

    before: str
    key: str
    after: str

    @classmethod
    def parse(cls, text: str) -> Highlighted:
        """From "depend [on] something"."""
        return cls(*re.split(r"[][]", text))

    def __str__(self) -> str:
        return "".join(self)


@dataclass(frozen=True)
class Parts:
    """In the order shown. A part is empty when nothing sure can be said."""

    pattern: Highlighted | None = None
    rule: str = ""  # why the key is right
    example: str = ""
    contrast: str = ""  # why the chosen option is wrong, and where it would be right
    language_note: str = ""

    @property
    def lines(self) -> list[str]:
        parts = (self.pattern, self.rule, self.example, self.contrast, self.language_note)
        return [str(part) for part in parts if part]


def words_of(text: str) -> list[str]:
    """In lower case. Each punctuation mark counts as one, so that no phrase runs across it."""
    return _WORD_OR_MARK.findall(text.lower().replace("’", "'"))
