"""Whether a phrase is the kind of thing that a class of question asks for."""

import re

from generation.language.taxonomy import Sense, Taxonomy
from generation.reading.classes.clusters import OTHER, class_of
from generation.reading.questions import Phrase

_PLACES = ("GPE", "LOC", "FAC")
_LABELS = {
    "ENTY:cremat": ("WORK_OF_ART",),
    "ENTY:event": ("EVENT",),
    "ENTY:lang": ("LANGUAGE",),
    "ENTY:product": ("PRODUCT",),
    "HUM:gr": ("ORG", "NORP"),
    "HUM:ind": ("PERSON",),
    "LOC:other": _PLACES,
    "NUM:code": ("CARDINAL",),
    "NUM:count": ("CARDINAL",),
    "NUM:money": ("MONEY",),
    "NUM:ord": ("ORDINAL",),
    "NUM:other": ("CARDINAL", "QUANTITY"),
    "NUM:perc": ("PERCENT",),
    OTHER: ("PRODUCT", "WORK_OF_ART", "EVENT", "LAW"),
}
_UNITS = {
    "NUM:dist": "linear_unit.n.01",
    "NUM:period": "time_period.n.01 time_unit.n.01",
    "NUM:speed": "rate.n.01 linear_unit.n.01",
    "NUM:temp": "temperature_unit.n.01 degree.n.01",
    "NUM:volsize": "area_unit.n.01 volume_unit.n.01 linear_unit.n.01",
    "NUM:weight": "mass_unit.n.01 weight_unit.n.01",
}
# "Two weeks" and "recent years" are dates to the recogniser, but no answer to "When?".
_POINT_IN_TIME = re.compile(
    r"\b(?:\d{4}s?|\d+ (?:BC|AD|BCE|CE)|century|January|February|March|April|May|June|July|August"
    r"|September|October|November|December|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b"
)


def complies(answer: Phrase, question_class: str, taxonomy: Taxonomy) -> bool:
    label = answer.label
    if question_class.startswith("NUM"):
        return _is_amount(answer, label, question_class, taxonomy)
    if question_class.startswith(("DESC", "ABBR")) or question_class == "ENTY:termeq":
        return question_class != "DESC:def" or _is_description(answer)
    if question_class == "HUM:desc":  # Who was Verdi? A composer.
        return _is_description(answer) and complies(answer, "HUM:ind", taxonomy)
    senses = senses_of(answer, taxonomy)
    found = {class_of(sense, taxonomy) for sense in senses}
    if answer.head.pos != "PROPN":
        return answer.head.pos == "NOUN" and any(_covers(question_class, each) for each in found)
    if label in _LABELS.get(question_class, ()):
        # The recogniser takes many a town for a person, but WordNet knows better.
        is_checked = bool(found) and label in ("PERSON", *_PLACES)
        return not is_checked or any(_covers(question_class, each) for each in found)
    if label in ("PERSON", "ORG") and question_class.startswith("LOC"):
        return bool(found) and all(_covers(question_class, each) for each in found)
    # WordNet has a painter called Constable too, so a name must not be labelled as something else.
    may_be = (*_PLACES, "") if question_class.startswith("LOC") else ("NORP", "")
    return label in may_be and question_class in found - {OTHER}


def senses_of(phrase: Phrase, taxonomy: Taxonomy) -> list[Sense]:
    """A noun's commonest sense, or all that bear a name: Georgia is a state and a country."""
    head = phrase.head
    if head.pos != "PROPN":
        return taxonomy.senses(head.lemma)[:1]
    name = [t.text for t in phrase.tokens if t.pos == "PROPN" and t.position <= head.position]
    senses = taxonomy.wordnet.senses("_".join(name).lower(), "NOUN")
    return [each for each in senses if not each.lemma_names()[0].islower()]


def _covers(question_class: str, found: str) -> bool:
    if question_class == OTHER:
        return not found.startswith(("HUM", "NUM"))
    return found == question_class or (question_class == "LOC:other" and found.startswith("LOC"))


def _is_description(answer: Phrase) -> bool:
    return answer.head.pos == "NOUN" and answer.tokens[0].text.lower() in ("a", "an")


def _is_amount(answer: Phrase, label: str, question_class: str, taxonomy: Taxonomy) -> bool:
    if question_class == "NUM:date":
        return label == "DATE" and bool(_POINT_IN_TIME.search(answer.text))
    if units := _UNITS.get(question_class):
        senses = taxonomy.senses(answer.head.lemma)
        above = {each.name() for sense in senses for each in taxonomy.ancestors(sense)}
        return any(t.tag == "CD" for t in answer.tokens) and not above.isdisjoint(units.split())
    return label in _LABELS[question_class]
