"""Split a sentence into the clauses that it asserts, each with its subject first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.reading.clauses import SUBJECTS
from generation.reading.predicates import (
    CONDITIONS,
    is_hedged,
    link_of,
    predicate_of,
    reason_of,
    shortened,
)
from generation.reading.speech.verbs import CLAIMING
from generation.reading.trimming import core, is_set_off
from generation.reading.wording import Word, base_form
from generation.vocabulary.forms import inflect

# What follows these is true: "She noticed that the door was open."
_KNOWING = frozenset("discover find know learn notice realise realize reveal see show".split())
_TAKEN_AS_TRUE = frozenset("after although as because since though when whereas while".split())
_FINITE = ("VBD", "VBP", "VBZ", "MD")


class Origin(StrEnum):
    MAIN = "main clause"
    JOINED = "joined clause"
    SUBORDINATE = "subordinate clause"
    REPORTED = "reported clause"
    RELATIVE = "relative clause"
    APPOSITIVE = "appositive"
    PARTICIPLE = "participle"


@dataclass(frozen=True)
class Clause:
    origin: Origin
    subject: Token
    predicate: Sequence[Word]
    verb: Token | None = None  # None where "is" was put in
    speaker: Token | None = None  # it is true only according to them
    without: Token | None = None  # of the subject's phrase: where the predicate was
    is_shortened: bool = False


def find_clauses(sentence: Sentence) -> Iterator[Clause]:
    """A long one comes a second time, shortened."""
    for clause in _whole_clauses(sentence):
        yield clause
        if predicate := shortened(sentence, clause.verb, clause.predicate):
            yield replace(clause, predicate=predicate, is_shortened=True)


def _whole_clauses(sentence: Sentence) -> Iterator[Clause]:
    yield from _clauses_at(sentence, sentence.root, Clause(Origin.MAIN, sentence.root, ()))
    for token in sentence.tokens:
        if token.relation == "relcl":
            yield from _relative(sentence, token)
        elif token.relation == "appos":
            yield from _appositive(sentence, token)
        elif token.relation in ("acl", "advcl") and token.tag == "VBN":
            yield from _participle(sentence, token)


def _clauses_at(
    sentence: Sentence, verb: Token, outer: Clause, shared: Sequence[Token] | None = None
) -> Iterator[Clause]:
    """`shared` are the helpers of the verb before, if this one may borrow its subject."""
    subjects = sentence.children(verb, *SUBJECTS)
    helpers = sentence.auxiliaries(verb)
    if not verb.is_verb or (not subjects and shared is None):
        return
    if not subjects and any(p.position < verb.position for p in sentence.children(verb, "prep")):
        return  # its own subject was misread, as in "She wept, for the night was cold"
    borrowed = (
        shared if shared and not (subjects or helpers) and _needs_helpers(sentence, verb) else ()
    )
    helpers = [*borrowed, *helpers]
    first = helpers[0] if helpers else verb
    if first.tag not in (*_FINITE, "VBN") or is_hedged(sentence, verb):
        return
    clause = replace(outer, subject=subjects[0] if subjects else outer.subject, verb=verb)
    following = sentence.after(verb)
    if following.relation != "cc" and len(subjects) < 2:  # "washed and dried the cups"
        predicate = [*borrowed, *predicate_of(sentence, verb)]
        yield replace(clause, predicate=predicate)
        if reason := reason_of(sentence, verb):
            yield replace(clause, predicate=predicate + reason)
    yield from _clauses_below(sentence, verb, clause, helpers)


def _needs_helpers(sentence: Sentence, verb: Token) -> bool:
    """ "Has sold the eggs and *eaten* the cake", but not "was born in Rome and *died* in Paris"."""
    tag, word = sentence.head_of(verb).tag, verb.text.lower()
    forms = [each for each in ("VBD", "VBN") if inflect(base_form(verb), "VERB", each) == word]
    return tag not in _FINITE and (verb.tag == tag or forms == [tag])


def _clauses_below(
    sentence: Sentence, verb: Token, clause: Clause, helpers: Sequence[Token]
) -> Iterator[Clause]:
    links = {each: link_of(sentence, each) for each in sentence.children(verb, "advcl")}
    if CONDITIONS & {*links.values()}:
        return
    is_negated = bool(sentence.children(verb, "neg"))
    for child, link in links.items():
        if link in _TAKEN_AS_TRUE and not any(each.tag == "MD" for each in helpers):
            yield from _clauses_at(sentence, child, replace(clause, origin=Origin.SUBORDINATE))
    if not any(each.lemma in ("or", "nor") for each in sentence.children(verb, "cc")):
        joined = replace(clause, origin=Origin.JOINED)
        for child in sentence.children(verb, "conj"):
            # In "She thought that it was safe, and Tom came", Tom's coming is not her thought.
            if (
                not (clause.speaker and sentence.children(child, *SUBJECTS))
                or link_of(sentence, child) == "that"
            ):
                yield from _clauses_at(sentence, child, joined, () if is_negated else helpers)
    for child in sentence.children(verb, "ccomp"):
        has_no_teller = clause.subject.relation == "nsubjpass" or clause.subject.tag[:1] == "W"
        if verb.lemma in CLAIMING and not (is_negated or has_no_teller or clause.speaker):
            reported = replace(clause, origin=Origin.REPORTED, speaker=clause.subject)
            yield from _clauses_at(sentence, child, reported)
        elif child.position < verb.position and verb.lemma not in CLAIMING:  # "It rained; we left."
            yield from _clauses_at(sentence, child, replace(clause, origin=Origin.JOINED))
        elif verb.lemma in _KNOWING and link_of(sentence, child) == "that":
            yield from _clauses_at(sentence, child, replace(clause, origin=Origin.SUBORDINATE))


def _relative(sentence: Sentence, verb: Token) -> Iterator[Clause]:
    """ "A widow who kept hens" is a fact about the widow; "people who smoke" is none."""
    noun, subjects = sentence.head_of(verb), sentence.children(verb, *SUBJECTS)
    is_past_event = noun.tag == "NN" and verb.tag in ("VBD", "VBN")
    if not noun.is_noun or not (is_set_off(sentence, verb) or is_past_event):
        return
    if subjects and subjects[0].tag in ("WP", "WDT") and not sentence.dependents(subjects[0]):
        for each in _clauses_at(sentence, verb, Clause(Origin.RELATIVE, noun, (), without=verb)):
            yield replace(each, subject=noun) if each.subject == subjects[0] else each


def _appositive(sentence: Sentence, token: Token) -> Iterator[Clause]:
    """ "Ana Lopez, the mayor," and "the mayor, Ana Lopez," both give "Ana Lopez is the mayor"."""
    name, description = sorted([sentence.head_of(token), token], key=lambda t: t.pos != "PROPN")
    is_list = sentence.children(token, "conj") or sentence.head_of(token).relation == "appos"
    is_whole = sentence.children(description, "det", "poss")
    if name.pos == "PROPN" and description.tag == "NN" and is_whole and not is_list:
        words = core(sentence, description, [token])
        yield Clause(Origin.APPOSITIVE, name, [_be(sentence, name), *words], without=token)


def _participle(sentence: Sentence, verb: Token) -> Iterator[Clause]:
    """ "The bridge, built in 1890," and "Built in 1890, the bridge" both say when it was built."""
    head = sentence.head_of(verb)
    nouns = [head] if verb.relation == "acl" else sentence.children(head, *SUBJECTS)
    is_bare = not sentence.children(verb, *SUBJECTS, *AUXILIARIES, "mark", "dobj")
    is_placed = verb.relation == "acl" or (nouns and verb.position < nouns[0].position)
    if nouns and is_bare and is_placed and sentence.children(verb, "prep", "agent", "oprd"):
        is_dated = any(each.label == "DATE" for each in sentence.entities)
        be = _be(sentence, nouns[0], is_past=is_dated and verb.lemma not in ("call", "know"))
        yield Clause(Origin.PARTICIPLE, nouns[0], [be, *core(sentence, verb)], verb, without=verb)


def _be(sentence: Sentence, subject: Token, is_past: bool = False) -> str:
    first = sentence.first_verb(sentence.root)
    forms = ("was", "were") if is_past or first.tag in ("VBD", "VBN") else ("is", "are")
    return forms[subject.is_plural]
