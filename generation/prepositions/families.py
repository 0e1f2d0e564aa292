"""Find each draft up to three similar sentences, so that a mistake can be followed up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from generation.corpora.counts import Carrier, Counts
from generation.drafts import Draft
from generation.language.carriers import is_model_sentence
from generation.language.sentence import Parser, token_at
from generation.prepositions.drafting import LEAST_TEMPTATION, Drafter
from generation.prepositions.gaps import Gap, gap_at
from generation.prepositions.patterns import practises
from generation.prepositions.phrases import Triple
from itembank.content import ANY, Content

SIZE = 3

_ROUNDS = 3
_LOOKED_UP = 40
_MOST_OVERLAP = 0.5  # "Tom is afraid of dogs" is no new sentence after "Mary is afraid of dogs"


@dataclass(frozen=True)
class Banked:
    """An item that is approved already."""

    id: int
    content: Content


Member = Banked | Draft


def find_families(
    drafts: Sequence[Draft], banked: Sequence[Sequence[Banked]], drafter: Drafter, parser: Parser
) -> list[list[Member]]:
    """`banked` holds, for each draft, the approved items with its pattern.

    A corpus's sentence goes through the same veto as any other and may fail it, so the search
    has a few rounds, each one batch for the models.
    """
    queues = [
        _in_order(draft.content, items, drafter.counts)
        for draft, items in zip(drafts, banked, strict=True)
    ]
    families: list[list[Member]] = [[] for _ in drafts]
    for _ in range(_ROUNDS):
        tries = [
            (family, each)
            for family, queue in zip(families, queues, strict=True)
            for each in islice(queue, SIZE - len(family))
        ]
        drafted = _draft([each for _, each in tries if isinstance(each, Carrier)], drafter, parser)
        for family, each in tries:
            if member := each if isinstance(each, Banked) else drafted.get(each):
                family.append(member)
    return families


def _in_order(
    lead: Content, banked: Sequence[Banked], counts: Counts
) -> Iterator[Banked | Carrier]:
    taken = [_words(lead.sentence)]
    for each in _similar(lead, banked, counts):
        words = _words(each.content.sentence if isinstance(each, Banked) else each.sentence)
        if all(len(words & other) <= _MOST_OVERLAP * len(words | other) for other in taken):
            taken.append(words)
            yield each


def _similar(lead: Content, banked: Sequence[Banked], counts: Counts) -> Iterator[Banked | Carrier]:
    """By usage and then by pattern; for each, the bank before the corpora."""
    if not lead.practises:
        return
    usage, pattern = lead.practises.usage, lead.practises.pattern
    yield from (each for each in banked if each.content.practises == lead.practises)
    yield from _plainest(counts.carriers(usage.head, usage.key, usage.object, _LOOKED_UP), lead)[:5]
    yield from banked
    carriers = counts.carriers(pattern.head or ANY, pattern.key, pattern.object or ANY, _LOOKED_UP)
    for carrier in _plainest(carriers, lead):
        # "Look at night" has the words of "look at", but it is "at night".
        if practises(Triple(*carrier[:3]), counts).pattern == pattern:
            yield carrier


def _plainest(carriers: Iterator[Carrier], lead: Content) -> list[Carrier]:
    """Those without names first, and of those the ones with words no harder than need be."""
    from wordfreq import zipf_frequency

    easy_enough = 5 - 0.4 * (lead.level or 3)

    def cost(carrier: Carrier) -> float:
        names = len(re.findall(r"(?<= )[A-Z][a-z]", carrier.sentence))
        rarest = min(zipf_frequency(word, "en") for word in _words(carrier.sentence))
        return names + 2 * max(0.0, easy_enough - rarest) + abs(carrier.sentence.count(" ") - 9) / 5

    return sorted(carriers, key=cost)


def _draft(carriers: list[Carrier], drafter: Drafter, parser: Parser) -> dict[Carrier, Draft]:
    gaps: dict[Carrier, Gap] = {}
    parsed = parser.parse(carrier.sentence for carrier in carriers)
    for carrier, sentences in zip(carriers, parsed, strict=True):
        found = token_at(sentences, carrier.start)
        if found and len(sentences) == 1 and is_model_sentence(found[0]):
            gap = gap_at(*found)
            if gap.phrase.triple == carrier[:3]:
                gaps[carrier] = gap
    return {
        carrier: replace(draft, credit=carrier.credit)
        for carrier, draft in zip(gaps, drafter.draft(list(gaps.values())), strict=True)
        if isinstance(draft, Draft) and draft.temptation >= LEAST_TEMPTATION / 2
    }


def _words(sentence: str) -> set[str]:
    return set(re.findall(r"\w+", sentence.lower()))
