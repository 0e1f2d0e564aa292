"""What every kind of generator does, and what it hands over."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from generation.corpora.library import Reference
from generation.gaps import Gap
from generation.language.sentence import Sentence, Token
from itembank.content import Content, Kind, Option, Practises, Role

OUTDONE = "its sentence has a better gap"
TOO_FEW = "too few options are surely wrong"
UNTEMPTING = "the options that would tempt a learner may be right too"

_RUNNERS_UP = 6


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


def options_of(
    key: str, offered: Iterable[Candidate], key_methods: tuple[str, ...] = ()
) -> tuple[Option, ...]:
    distractors = (each.as_option(Role.DISTRACTOR) for each in offered)
    return Option(key, Role.ACCEPTED, key_methods), *distractors


def safety_of(offered: Iterable[Candidate]) -> float:
    """A factor of a gap item's quality, which falls fast as its distractors' risks add up."""
    return max(0.0, 1 - 5 * sum(each.risk for each in offered))


@dataclass(frozen=True)
class Draft:
    kind: Kind
    content: Content
    candidates: Sequence[Candidate]
    quality: float  # from 0 to 1
    safe: Sequence[Candidate] = ()  # those that could be offered, the best first
    line: int = 0
    credit: str = ""  # the corpus that its sentence is from, if it is not the teacher's
    doubt: str = ""  # why it is below the quality cut, if it is

    @property
    def can_be_rescued(self) -> bool:
        """Above the cut, or below it only for having easy options."""
        return self.doubt in ("", UNTEMPTING)

    @property
    def runners_up(self) -> list[Option]:
        """What a teacher can swap an option for."""
        offered = self.content.texts(Role.DISTRACTOR)
        others = [each for each in self.safe if each.text not in offered]
        return [each.as_option(Role.DISTRACTOR) for each in others[:_RUNNERS_UP]]


@dataclass(frozen=True)
class Declined:
    reason: str


class Drafter[ItsGap: Gap](Protocol):
    """One kind of gap item."""

    @property
    def kind(self) -> Kind: ...

    def find_gaps(self, sentence: Sentence) -> list[ItsGap]:
        """All that could be worth an item. It asks no model."""

    def shortlist(self, gaps: Sequence[ItsGap], drafted: Collection[str]) -> list[ItsGap]:
        """Those worth the time of drafting, given the patterns that the text has items for."""

    def gap_at(self, sentence: Sentence, token: Token) -> ItsGap | Declined: ...

    def draft(self, gaps: Sequence[ItsGap]) -> list[Draft | Declined]: ...

    def draft_best(self, gaps: Sequence[ItsGap]) -> list[Draft | Declined]:
        """As `draft`, but it may decline a gap that cannot be its sentence's best good one."""

    def examine(
        self, gaps: Sequence[ItsGap], words: Sequence[Sequence[str]]
    ) -> list[tuple[Draft, dict[str, float]]]:
        """A draft for each gap, however poor, and the risk of each of its words that is known."""

    def references(self, wanted: Practises) -> tuple[Iterable[Reference], Iterable[Reference]]:
        """Sentences that may have this usage, and others that may have its pattern."""

    def gap_like(self, sentence: Sentence, wanted: Practises) -> ItsGap | None: ...

    def draft_follow_ups(self, gaps: Sequence[ItsGap]) -> list[Draft | None]:
        """The same veto applies, but the options need not be as tempting."""
