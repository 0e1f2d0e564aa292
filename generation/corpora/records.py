"""What the readers of every corpus format hand to the miner."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

ERROR, REVISION = "error", "revision"


class Text(NamedTuple):
    """A paragraph of well-formed English."""

    text: str


class Parsed(NamedTuple):
    """One sentence of CoNLL-U."""

    block: str


class Slip(NamedTuple):
    """A preposition that a writer got wrong, or replaced in the next draft."""

    method: str
    language: str  # the writer's first language, or ""
    before: str
    before_at: int  # where the wrong preposition starts
    after: str = ""  # the corrected text, if the corpus has corrections
    after_at: int = 0

    @property
    def wrong(self) -> str:
        return "".join(takewhile(str.isalpha, self.before[self.before_at :]))

    @property
    def right(self) -> str:
        return "".join(takewhile(str.isalpha, self.after[self.after_at :]))


class Checked(NamedTuple):
    """A well-formed record with nothing to count."""


class Malformed(NamedTuple):
    line: int
    reason: str
    file: str = ""  # within a folder or a zip


type Minable = Text | Parsed | Slip
type Record = Minable | Checked | Malformed


def or_checked(slips: Iterable[Slip]) -> list[Record]:
    return [*slips] or [Checked()]
