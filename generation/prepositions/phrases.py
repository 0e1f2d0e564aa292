"""Find a sentence's prepositional phrases as (head, preposition, object)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from generation.language.sentence import Sentence, Token

PREPOSITIONS = frozenset(
    """
    about above across after against along among around as at before behind below beneath
    beside between beyond by despite down during for from in inside into like near of off on
    onto opposite outside over past since through throughout till to toward towards under
    until up upon with within without
    """.split()
)

# Objects that behave alike count as one: "on Monday" teaches the same as "on Friday".
SOMEONE, WEEKDAY, MONTH, YEAR, NUMBER = "(someone)", "(day)", "(month)", "(year)", "(number)"
_PEOPLE = frozenset(
    """
    me you him her us them myself yourself himself herself ourselves yourselves themselves
    someone somebody anyone anybody everyone everybody
    """.split()
)
_WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
_YEAR = re.compile(r"1\d{3}|20\d{2}")

_IDIOMS = frozenset(
    tuple(idiom.split())
    for idiom in """take care, take advantage, take part, take charge, take control, take notice,
    take pride, take look, have look, have access, pay attention, make fun, make sense, make use,
    make room, keep track, keep eye, lose track, lose sight, catch sight, get hold""".split(",")
)

_PHRASE_RELATIONS = frozenset({"prep", "agent", "dative"})


class Triple(NamedTuple):
    """Lemmas, as in (kick, into, goal)."""

    head: str
    preposition: str
    object: str


@dataclass(frozen=True, slots=True)
class Phrase:
    head: Token
    preposition: Token
    object: Token | None  # missing in "What are you looking at?"
    triple: Triple


def find_phrases(sentence: Sentence) -> Iterator[Phrase]:
    """Particles ("give up") and infinitive "to" head no phrase, so they are left out."""
    for token in sentence.tokens:
        if token.relation in _PHRASE_RELATIONS and token.text.lower() in PREPOSITIONS:
            yield phrase_at(sentence, token)


def phrase_at(sentence: Sentence, preposition: Token) -> Phrase:
    head = sentence.head_of(preposition)
    previous = sentence.before(preposition)
    # In "is good at" and "take care of" the second word decides, but parsers often pick the verb.
    if previous.head == head.position and (
        previous.relation == "acomp" or (head.lemma, previous.lemma) in _IDIOMS
    ):
        head = previous
    object_ = next(iter(sentence.children(preposition, "pobj", "pcomp")), None)
    triple = Triple(
        head=_word_class(sentence, head),
        preposition=preposition.text.lower(),
        object=_word_class(sentence, object_) if object_ else "",
    )
    return Phrase(head, preposition, object_, triple)


def _word_class(sentence: Sentence, token: Token) -> str:
    word = token.text.lower()
    if word in _PEOPLE:
        return SOMEONE
    if word.removesuffix("s") in _WEEKDAYS:
        return WEEKDAY
    if word in _MONTHS and token.pos == "PROPN":
        # "in May", but "on 4 May" and "on May 4th".
        numbers = sentence.children(token, "nummod", "amod", "compound")
        has_day = any(n.text[0].isdigit() and not _YEAR.fullmatch(n.text) for n in numbers)
        return WEEKDAY if has_day else MONTH
    if _YEAR.fullmatch(word):
        return YEAR
    if token.pos == "NUM" and word != "one":
        return NUMBER
    return token.lemma
