"""The paper's three methods, as published in its sections 3.1 to 3.3."""

from collections import Counter

from generation.corpora.counts import Counts
from generation.corpora.records import ERROR, REVISION
from generation.prepositions.phrases import Triple
from itembank.content import ANY

COOCCURRENCE = "co-occurrence"


def cooccurrence(triple: Triple, counts: Counts) -> Counter[str]:
    """Prepositions seen with the head or with the object, but never joining the two.

    "kick … with" and "with … goal" propose "with" for "kick the ball into the goal".
    """
    either = counts.uses(head=triple.head) + counts.uses(object=triple.object)
    for preposition in counts.uses(triple.head, triple.object):
        del either[preposition]
    return _without_key(either, triple)


def learner_error(triple: Triple, counts: Counts, language: str = ANY) -> Counter[str]:
    """Prepositions marked wrong between this head and this object."""
    return _without_key(counts.slips(ERROR, language, triple.head, ANY, triple.object), triple)


def learner_revision(triple: Triple, counts: Counts, language: str = ANY) -> Counter[str]:
    """Prepositions that writers replaced between this head and this object."""
    return _without_key(counts.slips(REVISION, language, triple.head, ANY, triple.object), triple)


def commonest(found: Counter[str]) -> str | None:
    """The one distractor that a method gives."""
    return min(found, key=lambda word: (-found[word], word), default=None)


def _without_key(found: Counter[str], triple: Triple) -> Counter[str]:
    return Counter({word: n for word, n in found.items() if word != triple.preposition})
