"""Read gaps that are labelled with their other right answers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from generation.language.masked_lm import Slot
from generation.language.sentence import Parser, Sentence, Token, token_at
from generation.prepositions.gaps import PhraseGap, gap_at
from generation.prepositions.phrases import PREPOSITIONS
from generation.vocabulary import gaps as words
from generation.vocabulary.gaps import WordGap
from itembank.content import GAP
from training.files import read_rows


@dataclass(frozen=True)
class Labelled:
    slot: Slot
    also_fit: frozenset[str]


def read_labelled(paths: Iterable[Path]) -> Iterator[Labelled]:
    for row in read_rows(paths):
        before, after = row["sentence"].split(GAP)
        key = row["key"] if before.strip('"“ ') else row["key"].capitalize()
        also_fit = frozenset((row["also_fit"] or "").lower().split())
        yield Labelled(Slot(before, key, after), also_fit)


def preposition_gaps(slots: Sequence[Slot], parser: Parser) -> list[PhraseGap | None]:
    found = _tokens(slots, parser)
    return [gap_at(*at) if at and at[1].text.lower() in PREPOSITIONS else None for at in found]


def vocabulary_gaps(slots: Sequence[Slot], parser: Parser) -> list[WordGap | None]:
    """None where `generate --marked` would say that it is no gap."""
    found = _tokens(slots, parser)
    return [words.gap_at(*at) if at and not words.why_no_gap(*at) else None for at in found]


def _tokens(slots: Sequence[Slot], parser: Parser) -> Iterator[tuple[Sentence, Token] | None]:
    for slot, sentences in zip(slots, parser.parse(map("".join, slots)), strict=True):
        found = token_at(sentences, len(slot.before))
        yield found if found and found[1].text == slot.word else None


def untokenised(text: str) -> str:
    """Take out the spaces that some corpora put before punctuation."""
    return re.sub(r" (?=[,.;:!?)]|'(?:s|m|d|re|ve|ll)\b|n't\b)|(?<=\() ", "", text)
