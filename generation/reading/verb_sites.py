"""Ask for a reason, a means, a measure, a feeling or an action."""

from collections.abc import Iterator

from generation.language.sentence import Sentence, Token
from generation.reading.cast import Cast, Sort
from generation.reading.options.feelings import FEELINGS
from generation.reading.predicates import TIMES, link_of
from generation.reading.questions import Asks, Phrase
from generation.reading.sites import UNITS, Site, phrase_at

_POINTS_IN_TIME = frozenset("each every follow last next one same that this".split())
_STATES = frozenset("be become feel get grow look seem".split())
_NOT_ACTIONS = _STATES | {"have", "know", "like", "need", "want"}


def sites_of_adjunct(sentence: Sentence, token: Token, cast: Cast) -> Iterator[Site]:
    phrase, gap = phrase_at(sentence, token), sentence.subtree(token)
    measures = [each for each in sentence.children(token, "npadvmod") if each.tag == "NNS"]
    if token.relation == "advcl":
        link = link_of(sentence, token)
        if link in ("because", "so", "to"):
            yield Site(link, Asks.WHY, ["Why"], phrase, gap)
        elif link in ("after", "before", "when"):
            yield Site("time clause", Asks.WHEN, ["When"], phrase, gap)
    elif token.relation == "pcomp" and token.tag == "VBG":
        if (by := sentence.head_of(token)).lemma == "by":
            whole = phrase_at(sentence, token, by), sentence.subtree(by)
            yield Site("means", Asks.HOW, ["How"], *whole)
    elif token.relation == "xcomp" and token.tag == "VB" and sentence.children(token, "aux"):
        # "What did he want to do?"
        own = [each for each in gap if each.position >= token.position]
        action = Phrase(sentence, token, token.position, phrase.last)
        if token.lemma not in ("be", "have") and token.head == sentence.root.position:
            yield Site("aim", Asks.WHAT, ["What"], action, own, "do")
    elif token.relation == "acomp" and measures:  # "eight years old"
        yield Site("measure", Asks.HOW_MUCH, ["How", token], phrase_at(sentence, measures[0]), gap)
    elif token.lemma == "ago" or (
        token.relation == "npadvmod" and cast.sort(sentence, token) == Sort.TIME
    ):
        is_span = token.lemma in UNITS and not {t.lemma for t in gap} & _POINTS_IN_TIME
        asks = Asks.HOW_LONG if is_span else Asks.WHEN
        yield Site("bare time", asks, [asks.capitalize()], phrase, gap)


def sites_of_doer(sentence: Sentence) -> Iterator[Site]:
    """How they felt, or what they did on some occasion."""
    verb = sentence.root
    for feeling in sentence.children(verb, "acomp") if verb.lemma in _STATES else ():
        if feeling.lemma in FEELINGS and not sentence.children(feeling, "conj", "xcomp", "ccomp"):
            phrase = Phrase(sentence, feeling, feeling.position, feeling.position)
            yield Site("feeling", Asks.HOW, ["How"], phrase, sentence.subtree(feeling), "feel")
    clauses = [
        c for c in sentence.children(verb, "advcl") if link_of(sentence, c) in {*TIMES, "to"}
    ]
    is_action = verb.lemma not in _NOT_ACTIONS and not sentence.auxiliaries(verb)
    if clauses and is_action and clauses[0].position > verb.position:
        last = sentence.subtree(clauses[0])[0].position - 1
        action = Phrase(sentence, verb, verb.position, last)
        yield Site("action", Asks.WHAT, ["What"], action, action.tokens, "do")
