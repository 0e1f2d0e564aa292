"""Classify a question by its wh-word, its wording, or else its head word."""

import re
from collections.abc import Sequence

from generation.language.sentence import Sentence, Token
from generation.language.taxonomy import Taxonomy
from generation.reading.classes.clusters import OTHER, class_asked_by
from generation.reading.classes.head_words import (
    AUXILIARY_WORDS,
    BE,
    DO,
    fronted_head,
    noun_group,
    through_stand_ins,
)
from generation.reading.classes.wordings import class_by_wording
from generation.vocabulary.forms import lemmas_of

WH_WORDS = frozenset("who whom whose what which when where why how".split())

_ACRONYM = re.compile(r"(?:[A-Z]\.?){2,}")
_SINGLES_OUT = frozenset("first second third last only main most least favorite favourite".split())


def classify(question: Sentence, taxonomy: Taxonomy) -> str:
    """One of the fifty fine classes. The part before the colon is the coarse one."""
    tokens = question.tokens[_wh_position(question.tokens) :]
    words = (token.text for token in tokens if token.text[0].isalnum() or token.pos == "AUX")
    if by_wording := class_by_wording(" ".join(words)):
        return by_wording
    rest = tokens[1:]
    while rest and rest[0].text in ("exactly", "else"):
        rest = rest[1:]
    if not rest or rest[0].text in DO or _is_predicate(rest):
        return OTHER
    if rest[0].text in BE:
        return _class_after_be(rest[1:], taxonomy)
    return _class_of_group(fronted_head(rest), taxonomy)


def _wh_position(tokens: Sequence[Token]) -> int:
    """In "When water boils, what forms?" the first is no question word."""
    words = [token.text.lower() for token in tokens]
    found = [at for at, word in enumerate(words) if word in WH_WORDS or (at, word) == (0, "name")]
    if found[1:] and words[found[0]] == "when" and words[found[0] + 1] not in AUXILIARY_WORDS:
        return found[1]
    return found[0] if found else 0


def _is_predicate(tokens: Sequence[Token]) -> bool:
    """As in "What destroyed Pompeii?", but not in "What frozen sea lies north of Alaska?"."""
    first, *rest = tokens
    could_be_verb = first.text not in BE and first.tag != "NN" and lemmas_of(first.text, "VERB")
    return bool(could_be_verb) and not any(token.is_verb for token in rest)


def _class_after_be(tokens: Sequence[Token], taxonomy: Taxonomy) -> str:
    group = noun_group(tokens)
    by_head = _class_of_group(through_stand_ins(group, tokens), taxonomy)
    after = [t for t in tokens[len(group) :] if t.text[0].isalnum()]
    if not group or any(
        t.tag in ("POS", "PRP$", "JJS", "RBS") or t.text in _SINGLES_OUT for t in group
    ):
        return by_head
    is_definite = group[0].text in ("the", "some") or group[0].tag == "CD"
    if not after and _ACRONYM.fullmatch(group[-1].text) and len(group) <= 2:
        return "ABBR:exp"  # What is NATO?
    if not after and not (is_definite and by_head.startswith("NUM") and group[-1].text.islower()):
        return "DESC:def"  # What is a fjord? What is the Milky Way?
    # "What is a tackle in football?" asks what a term means, and "…a cure for gout?" does not.
    if not is_definite and after and after[0].text == "in":
        return "DESC:def"
    return by_head


def _class_of_group(group: Sequence[Token], taxonomy: Taxonomy) -> str:
    words = [t for t in group if t.text[0].isalpha() and t.tag != "POS"]
    if not words:
        return OTHER
    if words[-1].lemma in ("name", "nickname") and len(words) > 1:
        # "What is Twain's real name?" asks for a person's, "…the horse's name?" for an animal's.
        owner = _class_of_group(words[:-1], taxonomy)
        return owner if owner in ("ENTY:animal", "LOC:city", "LOC:country") else "HUM:ind"
    last = words[-1].text.lower()
    nouns = [*lemmas_of(last, "NOUN")[:1], words[-1].lemma, last]
    compounds = [f"{word.text.lower()} {nouns[0]}" for word in words[-2:-1]]
    known = filter(None, (class_asked_by(noun, taxonomy) for noun in compounds + nouns))
    return next((each for each in known if each != OTHER), OTHER)
