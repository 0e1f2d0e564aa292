"""Cut a phrase down to what its fact needs: no asides, brackets or linking words."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from generation.language.sentence import Sentence, Token

_SET_OFF_BY = frozenset(", ; : – — -- - ( [".split())
_MAY_BE_ASIDES = frozenset("acl advcl advmod amod appos dep npadvmod prep relcl".split())
_ALWAYS_ASIDES = frozenset("intj meta parataxis".split())
_QUOTES = frozenset("\"'“”‘’")
# They tie a sentence to the one before, or add only emphasis.
LINKS = frozenset(
    """
    accordingly actually afterwards again also already anyway besides consequently currently
    either else even eventually finally furthermore hence however indeed instead just likewise
    meanwhile moreover nevertheless nonetheless presently really similarly simply soon still
    subsequently suddenly then thereafter thereby therefore thereupon thus too whereupon yet
    """.split()
)


def core(sentence: Sentence, head: Token, without: Collection[Token] = ()) -> list[Token]:
    """ "Tom, who was ten, (see page 4) and his dog" becomes "Tom and his dog"."""
    bracketed = _bracketed(sentence)

    def kept(token: Token) -> Iterator[Token]:
        if token.position not in bracketed and not is_mark(token):
            yield token
        for child in sentence.dependents(token):
            if child not in without and not is_aside(sentence, child):
                yield from kept(child)

    words = {token.position for token in kept(head)}
    real = [t.position for t in sentence.tokens if t.position not in bracketed and not is_mark(t)]
    # A comma or a hyphen stays if the words on both its sides do.
    for before, after in pairwise(real):
        marks = (t for t in sentence.tokens[before + 1 : after] if t.position not in bracketed)
        if before in words and after in words:
            words |= {each.position for each in marks if each.text in "-–/,"}
    return [sentence.tokens[position] for position in sorted(words)]


def is_aside(sentence: Sentence, token: Token) -> bool:
    if token.relation in _ALWAYS_ASIDES or is_link(sentence, token):
        return True
    is_for_stress = token.relation in ("appos", "npadvmod") and token.is_reflexive
    is_for_stress |= token.relation == "appos" and token.lemma in ("all", "both")
    if is_for_stress or (token.lemma == "certain" and sentence.head_of(token).tag in ("NN", "NNP")):
        return True
    if token.relation not in _MAY_BE_ASIDES or token.position < token.head:
        return False
    entity = sentence.entity_at(token)
    is_in_date = entity and entity.label == "DATE" and entity.first <= token.head  # May 8, 2002
    return is_set_off(sentence, token) and not is_in_date


def is_set_off(sentence: Sentence, token: Token) -> bool:
    first = next((each for each in sentence.subtree(token) if not is_mark(each)), token)
    before = sentence.text[: first.start].rstrip("".join(_QUOTES))
    is_hyphen = before[-1:] == "-" and before[-2:-1].isalnum()
    return before.rstrip("".join(_QUOTES) + " ")[-1:] in _SET_OFF_BY and not is_hyphen


def is_link(sentence: Sentence, token: Token) -> bool:
    """ "Too" is one in "he came too", but not in "too hot"."""
    is_of_verb = sentence.head_of(token).is_verb
    is_alone = all(map(is_mark, sentence.dependents(token)))
    return token.relation == "advmod" and token.lemma in LINKS and is_of_verb and is_alone


def is_mark(token: Token) -> bool:
    return token.pos in ("PUNCT", "SPACE") and not any(each.isalnum() for each in token.text)


@lru_cache(maxsize=16)
def _bracketed(sentence: Sentence) -> set[int]:
    inside, depth = set(), 0
    for token in sentence.tokens:
        depth += token.text.count("(") + token.text.count("[")
        if depth > 0:
            inside.add(token.position)
        depth -= token.text.count(")") + token.text.count("]")
    return inside
