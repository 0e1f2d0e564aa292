"""Mark the phrases of a fact that can move to the front of a question."""

from collections.abc import Iterator

from generation.language.sentence import Sentence, Token
from generation.reading.cast import Cast, Sort
from generation.reading.clauses import SUBJECTS
from generation.reading.noun_sites import sites_of_noun, sites_of_object
from generation.reading.sites import Site
from generation.reading.verb_sites import sites_of_adjunct, sites_of_doer

# A phrase can move out through these only. All else is an island: a relative clause, an adverbial
# clause, a subject, and either side of "and".
_BRIDGES = ("acomp", "advmod", "agent", "dative", "oprd", "pcomp", "prep", "xcomp")
_OBJECTS = ("attr", "dobj", "oprd", "pobj")


def find_sites(sentence: Sentence, cast: Cast) -> Iterator[Site]:
    (subject,) = sentence.children(sentence.root, *SUBJECTS)
    if subject.relation != "expl":
        yield from sites_of_noun(sentence, subject, "subject", cast)
    if cast.sort(sentence, subject) in (Sort.PERSON, Sort.ANIMAL):
        yield from sites_of_doer(sentence)
    if subject.relation == "expl" and sentence.root.lemma != "be":  # "Where did there live…?"
        return
    for token in _movable(sentence, sentence.root):
        if token.relation in _OBJECTS and token.pos in ("NOUN", "PROPN", "NUM", "SYM"):
            yield from sites_of_object(sentence, token, cast)
        else:
            yield from sites_of_adjunct(sentence, token, cast)


def _movable(sentence: Sentence, governor: Token) -> Iterator[Token]:
    if sentence.children(governor, "conj"):
        return
    for child in sentence.dependents(governor):
        if child.position > sentence.root.position and child.relation != "conj":
            yield child
            if child.relation in _BRIDGES:
                yield from _movable(sentence, child)
            elif child.relation in ("attr", "dobj") and not sentence.children(child, "conj"):
                for preposition in sentence.children(child, "prep"):  # "the capital of what?"
                    yield from _movable(sentence, preposition)
