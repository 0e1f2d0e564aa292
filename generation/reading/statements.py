"""What a passage says, sentence by sentence, with its direct speech reported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generation.language.sentence import Sentence, Token


@dataclass(frozen=True, eq=False)
class Statement:
    sentence: Sentence  # as written, or reworded and parsed again
    paragraph: int
    start: int  # of its evidence, the words of the paragraph that it comes from
    end: int
    is_reported: bool = False  # it was direct speech
    # Pronouns that were "I", "we" or "you": the position of the speaker or listener that each
    # stands for, or None if the sentence does not name them.
    shifted: Mapping[int, int | None] = field(default_factory=dict)


class Place(NamedTuple):
    """Of a word in a passage."""

    statement: int
    position: int

    def token_in(self, statements: Sequence[Statement]) -> Token:
        return statements[self.statement].sentence.tokens[self.position]


class Antecedent(NamedTuple):
    place: Place  # of the head of its noun phrase
    belief: float
