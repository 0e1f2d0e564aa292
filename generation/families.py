"""Find each draft up to three similar sentences, so that a mistake can be followed up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from generation.corpora.library import Reference
from generation.drafts import Draft, Drafter
from generation.language.carriers import is_model_sentence
from generation.language.sentence import Parser
from itembank.content import Content, Practises

SIZE = 3

_ROUNDS = 4
_MOST_OVERLAP = 0.5  # "Tom is afraid of dogs" is no new sentence after "Mary is afraid of dogs"


@dataclass(frozen=True)
class Banked:
    """An item that is approved already."""

    id: int
    content: Content


type Member = Banked | Draft
type _Try = tuple[Reference, Practises]


def find_families(
    drafts: Sequence[Draft],
    banked: Sequence[Sequence[Banked]],
    drafter: Drafter[Any],
    parser: Parser,
) -> list[list[Member]]:
    """`banked` holds, for each draft, the approved items with its pattern.

    A corpus's sentence goes through the same veto as any other and may fail it, so the search
    has a few rounds, each one batch for the models.
    """
    queues = [
        _in_order(draft.content, items, drafter)
        for draft, items in zip(drafts, banked, strict=True)
    ]
    families: list[list[Member]] = [[] for _ in drafts]
    for _ in range(_ROUNDS):
        tries = [
            (family, each)
            for family, queue in zip(families, queues, strict=True)
            for each in islice(queue, SIZE - len(family))
        ]
        drafted = _draft([each for _, each in tries if isinstance(each, tuple)], drafter, parser)
        for family, each in tries:
            if member := each if isinstance(each, Banked) else drafted.get(each):
                family.append(member)
    return families


def _in_order(
    lead: Content, banked: Sequence[Banked], drafter: Drafter[Any]
) -> Iterator[Banked | _Try]:
    taken = [_words(lead.sentence)]
    for each in _similar(lead, banked, drafter):
        words = _words(each.content.sentence if isinstance(each, Banked) else each[0].sentence)
        if all(len(words & other) <= _MOST_OVERLAP * len(words | other) for other in taken):
            taken.append(words)
            yield each


def _similar(
    lead: Content, banked: Sequence[Banked], drafter: Drafter[Any]
) -> Iterator[Banked | _Try]:
    """By usage and then by pattern; for each, the bank before the corpora."""
    if not (practises := lead.practises):
        return
    by_usage, by_pattern = drafter.references(practises)
    yield from (each for each in banked if each.content.practises == practises)
    yield from ((each, practises) for each in _plainest(by_usage, lead)[:5])
    yield from banked
    yield from ((each, practises) for each in _plainest(by_pattern, lead))


def _plainest(references: Iterable[Reference], lead: Content) -> list[Reference]:
    """Those without names first, and of those the ones with words no harder than need be."""
    from wordfreq import zipf_frequency

    easy_enough = 5 - 0.4 * (lead.level or 3)

    def cost(reference: Reference) -> float:
        text = reference.sentence
        names = len(re.findall(r"(?<= )[A-Z][a-z]", text))
        rarest = min(zipf_frequency(word, "en") for word in _words(text) - _words(lead.key))
        return names + 2 * max(0.0, easy_enough - rarest) + abs(text.count(" ") - 9) / 5

    return sorted((each for each in references if len(_words(each.sentence)) > 4), key=cost)


def _draft(tries: list[_Try], drafter: Drafter[Any], parser: Parser) -> dict[_Try, Draft]:
    gaps = {}
    parsed = parser.parse(reference.sentence for reference, _ in tries)
    for (reference, practises), (sentence, *others) in zip(tries, parsed, strict=True):
        if not others and is_model_sentence(sentence):
            gaps[reference, practises] = drafter.gap_like(sentence, practises)
    found = {each: gap for each, gap in gaps.items() if gap}
    return {
        each: replace(draft, credit=each[0].credit)
        for each, draft in zip(found, drafter.draft_follow_ups(list(found.values())), strict=True)
        if draft
    }


def _words(sentence: str) -> set[str]:
    return set(re.findall(r"\w+", sentence.lower()))
