"""Seed questions with their answers, and the phrases and structure of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from generation.language.sentence import Sentence, Token
from generation.language.taxonomy import Taxonomy
from generation.reading.classes.classifier import WH_WORDS, classify
from generation.reading.classes.head_words import BE, DO
from generation.reading.patterns.pattern import WH_PHRASE, literal, verb_slot
from generation.vocabulary.forms import inflect, lemmas_of


class Pair(NamedTuple):
    line: int
    question: str
    answer: str
    question_class: str = ""  # the classifier's, unless it is given


@dataclass(frozen=True)
class Seed:
    question_class: str
    template: str  # "When was {NP} {VBN}?"
    phrases: dict[str, str]  # by slot
    auxiliary: str
    verb: str  # as written; "" where "be" is the only one
    lemma: str
    answer: str


def analyse(pair: Pair, question: Sentence, taxonomy: Taxonomy) -> Seed | None:
    """None unless it is a wh-phrase, then a verb, with at least one other phrase."""
    words = [t for t in question.tokens if t.text != "?"]
    start = _end_of_wh_phrase(words)
    if not start or any(t.text.lower() == "whose" for t in words[:start]):
        return None
    auxiliary = words[start].text if words[start].text in BE | DO else ""
    body = words[start + bool(auxiliary) :]
    verb = _main_verb(body, auxiliary) if auxiliary else body[0]
    if not verb and auxiliary in DO:
        return None
    wh_phrase = question.between(words[0].position, words[start - 1].position)
    parts = [wh_phrase, literal(auxiliary).replace("'s", "is")]
    phrases: dict[str, str] = {}
    for chunk in _chunks(body, verb):
        if chunk[0] == verb:
            parts.append(_slot_of(chunk[0], auxiliary))
        elif len(chunk) == 1 and chunk[0].pos == "ADP":  # What is glass made from?
            parts.append(chunk[0].text)
        else:
            parts.append(_free_slot("PP" if chunk[0].pos == "ADP" else "NP", phrases))
            phrases[parts[-1]] = question.between(chunk[0].position, chunk[-1].position)
    if not phrases or "{" in wh_phrase or not WH_PHRASE.match(wh_phrase):
        return None
    template = " ".join(filter(None, parts)) + "?"
    return Seed(
        pair.question_class or classify(question, taxonomy),
        template[0].upper() + template[1:],
        phrases,
        auxiliary,
        verb.text if verb else "",
        _lemma(verb) if verb else "",
        pair.answer,
    )


def _end_of_wh_phrase(words: Sequence[Token]) -> int:
    """Where the first verb is: after "Who", or after "In which country"."""
    wh = next((at for at, t in enumerate(words[:2]) if t.text.lower() in WH_WORDS), len(words))
    for at, word in enumerate(words[wh + 1 :], wh + 1):
        if word.text in BE | DO:
            return at
        if word.pos in ("VERB", "AUX") or words[wh].lemma == "who":
            # A pattern has no place for the auxiliary of "Who can swim?" or "Who has won?".
            return at if word.pos != "AUX" and lemmas_of(word.text, "VERB") else 0
    return 0


def _main_verb(body: Sequence[Token], auxiliary: str) -> Token | None:
    """The tagger often takes the last word of "When did the war end?" for a noun."""
    tag = "VB" if auxiliary in DO else "VBN"
    fitting = [t for t in body if t.text.islower() and _has_form(t.text, tag)]
    tagged = [t for t in fitting if t.pos == "VERB"]
    if tag == "VB":
        return next(iter(tagged or fitting[::-1]), None)
    return next((t for t in tagged if t.relation not in ("amod", "relcl")), None)


def _has_form(word: str, tag: str) -> bool:
    lemmas = lemmas_of(word, "VERB")
    if tag == "VB":
        return word in lemmas
    return word == "born" or any(inflect(each, "VERB", tag) == word for each in lemmas)


def _chunks(body: Sequence[Token], verb: Token | None) -> Iterable[Sequence[Token]]:
    """The subject, the verb, its object, and each of its prepositional phrases."""
    cuts = {0, len(body)}
    if verb:
        at = body.index(verb)
        cuts |= {at, at + 1}
        cuts |= {
            n for n, t in enumerate(body) if n > at and t.pos == "ADP" and t.head == verb.position
        }
    return (body[start:end] for start, end in pairwise(sorted(cuts)))


def _slot_of(verb: Token, auxiliary: str) -> str:
    if auxiliary:
        return verb_slot("VB" if auxiliary in DO else "VBN")
    return verb_slot("VBZ" if verb.text.endswith("s") or verb.tag == "VBP" else "VBD")


def _free_slot(kind: str, taken: dict[str, str]) -> str:
    count = sum(kind in slot for slot in taken)
    return f"{{{kind}{count + 1 if count else ''}}}"


def _lemma(verb: Token) -> str:
    return verb.lemma if verb.pos == "VERB" else lemmas_of(verb.text, "VERB")[0]
