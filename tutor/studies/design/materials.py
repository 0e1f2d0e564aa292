"""What a study is built from, and the place that each item gets in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from itembank.content import DISTRACTORS, Option, Words
from jobs.errors import ReadableError

_BY_PEOPLE = {"teacher", "import"}


class TooFewItemsError(ReadableError):
    pass


@dataclass(frozen=True)
class Material:
    """The current version of an approved item, with what experts have said of it."""

    version: int
    bank: int
    fingerprint: str
    stem: str
    options: Sequence[Option]
    usage: int | None = None
    words: Words | None = None  # of its usage
    difficulty: float = 0  # in logits
    grade: float | None = None  # the mean of its experts'
    disputed: frozenset[int] = frozenset()  # options that an expert marked the other way

    @property
    def key(self) -> Option:
        return next(option for option in self.options if option.is_accepted)

    @property
    def wrong(self) -> list[Option]:
        return [option for option in self.options if not option.is_accepted]

    @property
    def usual_options(self) -> list[Option]:
        return [self.key, *self.wrong[:DISTRACTORS]]

    @property
    def is_human_written(self) -> bool:
        return all(map(is_human_written, self.usual_options[1:]))

    def is_reliable(self, shown: Sequence[Option]) -> bool:
        return self.disputed.isdisjoint(option.id for option in shown)


class Place(NamedTuple):
    """A family is one usage's parallel items, or one sentence's two versions."""

    material: Material
    options: Sequence[Option]
    family: int
    part: int = 1  # its set, or its version
    group: int | None = None  # whose first session has it
    condition: str = ""


def is_human_written(option: Option) -> bool:
    return not _BY_PEOPLE.isdisjoint(option.methods)


def distinct(materials: Sequence[Material]) -> list[Material]:
    """One copy of each sentence."""
    return list({each.fingerprint: each for each in reversed(materials)}.values())[::-1]
