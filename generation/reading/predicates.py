"""The words that go with a clause's verb when the clause stands alone."""

from collections.abc import Sequence

from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.reading.clauses import SUBJECTS
from generation.reading.trimming import core, is_aside, is_mark
from generation.reading.wording import Word

CONDITIONS = frozenset({"if", "unless", "provided", "whenever"})
TIMES = frozenset({"when", "after", "before", "until", "till", "while", "once"})

_HEDGES = frozenset("maybe neither never nor only perhaps possibly rarely seldom".split())
_OF_THE_SENTENCE = frozenset({"cc", "conj", "dep", "mark", "preconj", "punct"})
_NEITHER_WHEN_NOR_WHERE = frozenset("accord despite like of unlike upon with".split())
_NEGATIONS = frozenset({"never", "no", "not"})
_SINGLING_OUT = frozenset("all any every first last only same".split())
_LONG = 11  # words


def link_of(sentence: Sentence, verb: Token) -> str:
    """What opens a subordinate clause: "because", "when", "as if", or "to"."""
    words = [each for each in sentence.subtree(verb) if not is_mark(each) or each == verb]
    first, second, *_ = [each.lemma for each in words] + [""]
    if first in ("even", "just", "only"):
        return second
    if first == "for" and verb.tag != "VB" and words[0].relation in ("cc", "mark"):
        return "because"  # "She wept, for she was alone."
    return "as if" if first == "as" and second in ("if", "though") else first


def predicate_of(sentence: Sentence, verb: Token) -> list[Word]:
    """What stood before the subject goes last: "In May, Tom left" gives "left in May"."""
    subjects, start = sentence.children(verb, *SUBJECTS), _start(sentence, verb)
    parts = [each for each in sentence.dependents(verb) if each not in subjects]
    fronted = [each for each in parts if each.position < start and _is_setting(sentence, each)]
    left_out = [each for each in parts if each.position < start or _is_loose(sentence, each, verb)]
    words: list[Word] = [*core(sentence, verb, [*subjects, *left_out])]
    return words + [word for each in fronted for word in core(sentence, each)]


def reason_of(sentence: Sentence, verb: Token) -> list[Word]:
    """One that a comma sets off, and so is no part of the predicate."""
    for clause in sentence.children(verb, "advcl"):
        if link_of(sentence, clause) == "because" and is_aside(sentence, clause):
            return [
                "because",
                *core(sentence, clause, sentence.children(clause, "cc", "conj", "mark")),
            ]
    return []


def shortened(sentence: Sentence, verb: Token | None, predicate: Sequence[Word]) -> list[Word]:
    """A long one without the clauses in it that it can spare; else nothing."""
    tokens = [word for word in predicate if isinstance(word, Token)]
    spare = [each for each in tokens if each != verb and _can_be_spared(sentence, each)]
    if not spare or len(predicate) <= _LONG or any(each.lemma in _NEGATIONS for each in tokens):
        return []
    gone = {below for each in spare for below in sentence.subtree(each)}
    return [word for word in predicate if word not in gone]


def is_hedged(sentence: Sentence, verb: Token) -> bool:
    """Or it has a condition that trimming would lose: "We will go, if it is dry"."""
    opening = sentence.children(verb, "advmod", "neg", "cc", "preconj")
    start = min([verb, *sentence.children(verb, *SUBJECTS)]).position
    conditions = (c for c in sentence.children(verb, "advcl") if link_of(sentence, c) in CONDITIONS)
    is_doubted = any(each.position < start and each.lemma in _HEDGES for each in opening)
    return is_doubted or any(is_aside(sentence, each) for each in conditions)


def _start(sentence: Sentence, verb: Token) -> int:
    return min([verb, *sentence.children(verb, *SUBJECTS, *AUXILIARIES)]).position


def _is_setting(sentence: Sentence, token: Token) -> bool:
    if token.relation == "advcl":
        return link_of(sentence, token) in TIMES | CONDITIONS | {"because", "to"}
    if token.relation == "prep" and token.lemma not in _NEITHER_WHEN_NOR_WHERE:
        # But not "for example", "in fact" or "at last".
        nouns = [each for each in sentence.children(token, "pobj") if each.pos != "ADV"]
        return any(each.tag != "NN" or sentence.dependents(each) for each in nouns)
    return token.relation == "npadvmod" or token.lemma == "ago"


def _is_loose(sentence: Sentence, token: Token, verb: Token) -> bool:
    if token.relation == "advcl":
        return link_of(sentence, token) in ("although", "though", "whereas", "so")
    if token.position < verb.position and token.relation in ("prep", "npadvmod", "ccomp"):
        return True
    return token.relation in _OF_THE_SENTENCE


def _can_be_spared(sentence: Sentence, token: Token) -> bool:
    """ "She bought a hat *that was too big*" is still true without it. "The only hat" needs it."""
    if token.relation == "advcl":
        return link_of(sentence, token) not in CONDITIONS
    noun = sentence.head_of(token)
    is_singled_out = any(
        t.tag == "JJS" or t.lemma in _SINGLING_OUT for t in sentence.dependents(noun)
    )
    is_plain = noun.pos == "NOUN" and noun.relation != "attr" and not is_singled_out
    return token.relation in ("acl", "relcl") and is_plain and link_of(sentence, token) != "when"
