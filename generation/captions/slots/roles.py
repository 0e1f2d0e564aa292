"""Find where an explanation mentions the key, the typed answer and the words around them."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from generation.captions.examples import Slip
from generation.captions.slots.alignment import Source
from generation.captions.slots.features import neighbours
from generation.captions.slots.spelling import WORD, difference, is_form_of

type Roles = dict[str, str]  # such as {"key": "on", "typed": "of", "before 1": "depends"}

ANSWER_ROLES = frozenset({"key", "typed", "source", "key's part", "typed part"})

_WORDS_AROUND = 3
_SHORTEST_UNQUOTED = 4  # shorter words, as "we" and "the", are in both by chance
_QUOTED = re.compile(r"“[^“”]*”|\"[^\"]*\"|«[^«»]*»|(?<!\w)['‘*][^'‘’*]+['’*](?!\w)")


class Mention(NamedTuple):
    start: int
    written: str  # "Depend"
    value: str  # "depends"
    roles: frozenset[str]


class Cut(NamedTuple):
    literals: tuple[str, ...]  # before, between and after the mentions
    mentions: tuple[Mention, ...]


def roles_of(slip: Slip, source: Source) -> Roles:
    roles = {"key": slip.key, "typed": slip.typed, "source": source.letter}
    start, right, wrong, end = difference(slip.key, slip.typed)
    if len(start + end) > 1:
        roles |= {"key's part": right, "typed part": wrong}
    if not source.letter:  # or else the neighbours are only the rest of the blank's word
        before, after = neighbours(slip)
        sides = {"before": before, "after": after, "prompt": WORD.findall(slip.prompt)}
        for side, words in sides.items():
            roles |= {f"{side} {n}": word for n, word in enumerate(words[:_WORDS_AROUND], 1)}
    return {role: value for role, value in roles.items() if value}


def cut(explanation: str, roles: Roles) -> Cut:
    """In "Use “in” for a thing in a box", only the quoted word is the key."""
    quotes = [range(*match.span()) for match in _QUOTED.finditer(explanation)]
    found = list(_mentions(explanation, roles))
    quoted = [each for each in found if any(each.start in quote for quote in quotes)]
    values = {each.value for each in quoted}
    mentions = tuple(
        each
        for each in found
        if each in quoted or (each.value not in values and _counts_unquoted(each, bool(quotes)))
    )
    starts = [0, *(each.start + len(each.written) for each in mentions)]
    ends = [*(each.start for each in mentions), len(explanation)]
    return Cut(tuple(explanation[a:b] for a, b in zip(starts, ends, strict=True)), mentions)


def _counts_unquoted(mention: Mention, has_quotes: bool) -> bool:
    if mention.roles & ANSWER_ROLES or mention.value.isdigit():
        return True
    return not has_quotes and len(mention.written) >= _SHORTEST_UNQUOTED


def _mentions(explanation: str, roles: Roles) -> Iterator[Mention]:
    pieces = WORD.split(explanation)  # with the words at odd places
    starts = list(accumulate(map(len, pieces), initial=0))
    lengths = sorted({2 * len(WORD.findall(value)) - 1 for value in roles.values()} - {-1})
    initials = {value[0].lower() for value in roles.values()}
    reached = 0
    for place in range(1, len(pieces), 2):
        if place < reached or pieces[place][0].lower() not in initials:
            continue
        for length in reversed(lengths):
            written = "".join(pieces[place : place + length])
            if matching := _roles_written(written, roles):
                yield Mention(starts[place], written, roles[matching[0]], frozenset(matching))
                reached = place + length
                break


def _roles_written(written: str, roles: Roles) -> list[str]:
    """The closest matches: "Monday" is the key and not the typed "monday"."""
    answers = {role: value for role, value in roles.items() if role in ANSWER_ROLES}
    return (
        [role for role, value in answers.items() if value == written]
        or [role for role, value in answers.items() if value[1:] and value == written.lower()]
        or [role for role, v in roles.items() if role not in answers and is_form_of(v, written)][:1]
    )
