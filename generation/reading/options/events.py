"""Other facts of the passage, retold as a reason, a time or an action, as the key is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generation.language.sentence import Token
from generation.reading.answers import Answer, is_pointing
from generation.reading.clauses import SUBJECTS
from generation.reading.facts import Fact
from generation.reading.referring import WRITER
from generation.reading.speech.verbs import CLAIMING
from generation.reading.trimming import core
from generation.reading.wording import Word, base_form, join

_LINKS = ("after", "because", "before", "when")
_LONGEST = 11  # words
_NEAREST = 2  # statements; what is told closer than this may well be part of the answer


class Event(NamedTuple):
    text: str
    fact: Fact
    has_same_subject: bool


def other_events(key: Answer, facts: Sequence[Fact]) -> Iterator[Event]:
    """The nearest first."""
    ours, taken = _subject(key.fact), {*key.lemmas, key.fact.sentence.root.lemma}
    for fact in sorted(facts, key=lambda each: abs(each.statement - key.fact.statement)):
        sentence, subject = fact.sentence, _subject(fact)
        clauses = sentence.children(sentence.root, "advcl")
        tokens = [key.cast.plain(sentence, each) for each in core(sentence, sentence.root, clauses)]
        is_fit = not (fact.speaker or is_pointing(tokens, fact) or sentence.root.lemma in CLAIMING)
        is_apart = abs(fact.statement - key.fact.statement) >= _NEAREST
        if is_fit and is_apart and sentence.root.lemma not in taken - {"be", "have"}:
            is_same = subject.lemma == ours.lemma
            words = _retold(key, fact, tokens, is_same)
            if 1 < len(words) <= _LONGEST and WRITER not in (text := join(sentence, words)):
                yield Event(text, fact, is_same)


def _retold(key: Answer, fact: Fact, tokens: list[Token], is_same: bool) -> list[Word]:
    sentence, verb = fact.sentence, fact.sentence.root
    predicate = [t for t in tokens if t.position > sentence.subtree(_subject(fact))[-1].position]
    if key.shape in _LINKS:
        own = [each for each in key.words if each.relation in SUBJECTS and each.tag == "PRP"]
        is_event = key.shape == "because" or (
            verb.tag == "VBD" and verb.lemma not in ("be", "have")
        )
        return [key.shape, *([own[0].text, *predicate] if own and is_same else tokens)] * is_event
    is_action = verb.pos == "VERB" and not sentence.auxiliaries(verb) and verb.lemma != "have"
    rest = [each for each in predicate if each.position > verb.position]
    if not is_action or not (is_same or all(each.pos != "PRON" for each in rest)):
        return []
    openings: dict[str, list[Word]] = {
        "to": ["to", base_form(verb)],
        "VB": [base_form(verb)],
        verb.tag: [verb],
    }
    return [*openings[key.shape], *rest] if key.shape in openings else []


def _subject(fact: Fact) -> Token:
    return next(iter(fact.sentence.children(fact.sentence.root, *SUBJECTS)), fact.sentence.root)
