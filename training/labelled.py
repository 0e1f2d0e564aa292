"""Read gaps that are labelled with their other right answers."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from generation.language.masked_lm import Slot
from generation.language.sentence import Parser, token_at
from generation.prepositions.gaps import Gap, gap_at
from generation.prepositions.phrases import PREPOSITIONS
from itembank.content import GAP


@dataclass(frozen=True)
class Labelled:
    slot: Slot
    also_fit: frozenset[str]


def read_labelled(paths: Iterable[Path]) -> Iterator[Labelled]:
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                before, after = row["sentence"].split(GAP)
                key = row["key"] if before.strip('"“ ') else row["key"].capitalize()
                also_fit = frozenset((row["also_fit"] or "").lower().split())
                yield Labelled(Slot(before, key, after), also_fit)


def parse_slots(slots: Sequence[Slot], parser: Parser) -> list[Gap | None]:
    parsed = parser.parse("".join(slot) for slot in slots)
    found = (token_at(each, len(slot.before)) for slot, each in zip(slots, parsed, strict=True))
    return [gap_at(*at) if at and at[1].text.lower() in PREPOSITIONS else None for at in found]


def untokenised(text: str) -> str:
    """Take out the spaces that some corpora put before punctuation."""
    return re.sub(r" (?=[,.;:!?)]|'(?:s|m|d|re|ve|ll)\b|n't\b)|(?<=\() ", "", text)
