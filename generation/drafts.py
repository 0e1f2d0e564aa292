"""What a generator hands over, whatever the kind of item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from itembank.content import Content, Kind, Option, Role


@dataclass(frozen=True)
class Candidate:
    text: str
    share: float  # of the mistakes expected in its gap
    risk: float  # of being right too
    fits: bool  # vetoed as a possible second right answer
    evidence: Mapping[str, Mapping[str, Any]]  # by the method that proposed it

    def as_option(self, role: Role) -> Option:
        evidence = {**self.evidence, "share": round(self.share, 3), "risk": round(self.risk, 4)}
        return Option(self.text, role, tuple(self.evidence), evidence)


@dataclass(frozen=True)
class Draft:
    kind: Kind
    content: Content
    candidates: Sequence[Candidate]
    quality: float  # from 0 to 1
    line: int = 0
    credit: str = ""  # the corpus that its sentence is from, if it is not the teacher's
    doubt: str = ""  # why it is below the quality cut, if it is

    @property
    def temptation(self) -> float:
        """The share of expected mistakes that its distractors would catch."""
        offered = self.content.texts(Role.DISTRACTOR)
        return sum(each.share for each in self.candidates if each.text in offered)


@dataclass(frozen=True)
class Declined:
    reason: str
