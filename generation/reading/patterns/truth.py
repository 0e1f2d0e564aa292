"""What a matched clause needs for a question about it to be true."""

from generation.language.sentence import Sentence, Token
from generation.reading.patterns.matching import Match
from generation.reading.trimming import LINKS

# Stricter than the lists for single facts, since a pattern is tried on whole sentences too.
_TAKEN_AS_TRUE = frozenset("after although because though".split())
_CONDITIONS = frozenset("if unless whether provided assuming supposing had were should".split())
# These only place a clause in its text, so a question loses nothing with them.
_LINKING_ADVERBS = LINKS | {"later", "so"}
_KEPT_BEFORE_VERB = frozenset(
    "first originally formally officially usually often mainly mostly commonly".split()
)
_HEDGING_PREPOSITIONS = frozenset("according without despite except like unlike".split())
_CARRIED = ("prep", "agent", "prt", "advmod", "npadvmod", "advcl")


def is_asserted(sentence: Sentence, token: Token, match: Match) -> bool:
    """Whether the writer vouches for the clause or the noun at `token`."""
    below = sentence.dependents(token)
    if not token.is_verb:
        # "Ito, who won the race," did so whatever else is said, unlike "anyone who won the race".
        is_specific = token.pos == "PROPN" or any(t.lemma == "the" for t in below)
        # In "a letter to the paper that exposed him" the clause may belong to either noun.
        is_unsure = token.relation == "pobj" and any(t.pos == "VERB" for t in match)
        return is_specific and not is_unsure and not _is_listed(sentence, token)
    if any(t.lemma == "or" for t in below):
        return False
    if token.relation == "conj":  # "Ito trained hard and Ali won", but not "…may train and win"
        first = sentence.head_of(token)
        beside = (t for t in sentence.dependents(first) if t.relation in ("advcl", "ccomp"))
        return is_asserted(sentence, first, match) and not any(
            _is_condition(sentence, t) for t in beside
        )
    if token.relation == "advcl":
        return any(t.relation == "mark" and t.lemma in _TAKEN_AS_TRUE for t in below)
    return token.relation == "ROOT"


def rest_of_clause(sentence: Sentence, verb: Token, match: Match) -> list[Token] | None:
    """The verb's unmatched dependents that a question must keep: "put the book *on the shelf*".

    None if it has one that a question can neither keep nor drop: "not", "may", "almost", "if…".
    """
    kept = []
    for token in sentence.dependents(verb):
        if token in match or token.relation in ("punct", "conj", "mark"):
            continue
        if token.relation == "cc":
            if token.position == verb.position + 1:  # "wrote and directed it" share an object
                return None
        elif token.relation not in _CARRIED or _is_hedge(sentence, token) or token.lemma == "of":
            return None
        elif token.lemma in _LINKING_ADVERBS:
            continue
        elif token < verb and token.relation == "advmod" and token.lemma not in _KEPT_BEFORE_VERB:
            return None
        elif _is_needed(sentence, verb, token):
            kept.append(token)
    return kept


def _is_needed(sentence: Sentence, verb: Token, token: Token) -> bool:
    span = sentence.subtree(token)
    if token > verb:  # unless it is an afterthought: "…, winning the cup"
        before = sentence.tokens[verb.position : span[0].position + 1]
        return not any(t.text in ",;(" for t in before[-2:])
    # "In 1990 Ito won the race" does not say who wins it in other years.
    return token.relation != "advcl" and (token.relation != "prep" or _sets_scene(sentence, span))


def _sets_scene(sentence: Sentence, span: list[Token]) -> bool:
    """As "In 1990" and "In Peru" do, and "In fact" does not."""
    return any(token.pos == "PROPN" or sentence.entity_at(token) for token in span)


def _is_hedge(sentence: Sentence, token: Token) -> bool:
    return token.text.lower() in _HEDGING_PREPOSITIONS or (
        token.relation == "advcl" and _is_condition(sentence, token)
    )


def _is_condition(sentence: Sentence, clause: Token) -> bool:
    return any(token.text.lower() in _CONDITIONS for token in sentence.subtree(clause)[:2])


def _is_listed(sentence: Sentence, noun: Token) -> bool:
    """The parser often takes the members of a list for appositions: "Lima, Quito and Bogotá"."""
    family = sentence.subtree(noun)
    appositions = [t for t in family if t.relation == "appos"]
    heads = {t.position for t in (noun, *appositions)}
    return bool(appositions) and (
        len(appositions) > 1
        or noun.relation in ("conj", "appos")
        or any(t.relation == "conj" and t.head in heads for t in family)
    )
