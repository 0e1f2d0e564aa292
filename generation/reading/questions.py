"""A question as either source makes it, before it is ranked and given options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from generation.language.sentence import Sentence, Token


class Asks(StrEnum):
    WHO = "who"
    WHAT = "what"
    WHEN = "when"
    WHERE = "where"
    HOW_MANY = "how many"
    HOW_MUCH = "how much"
    HOW_LONG = "how long"
    HOW = "how"
    WHY = "why"


class Phrase(NamedTuple):
    sentence: Sentence
    head: Token
    first: int  # positions of its tokens
    last: int

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.sentence.tokens[self.first : self.last + 1]

    @property
    def label(self) -> str:
        return self.sentence.label_at(self.head)

    @property
    def text(self) -> str:
        return self.sentence.between(self.first, self.last)


@dataclass(frozen=True)
class Question:
    text: str
    answer: Phrase
    asks: Asks
    source: str  # "transformation", or "strong pattern", "inflected pattern" or "weak pattern"
    features: Mapping[str, float] = field(default_factory=dict)  # of how it was made
    is_direct: bool = True  # and not a statement with a question word in the middle
