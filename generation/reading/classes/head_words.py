"""The noun that a question asks about.

Parsers are trained on statements and often give a question the wrong tree, so this reads only
the order of the words and their tags.
"""

from collections.abc import Sequence

from generation.language.sentence import Token
from generation.vocabulary.forms import lemmas_of

BE = frozenset("is are was were 's ’s 're".split())
DO = frozenset("do does did".split())
AUXILIARY_WORDS = BE | DO | set("has have had can could will would should must may might".split())

_ENDS_PHRASE = ("IN", "TO", "WDT", "WP", "WP$", "WRB", "PRP", "MD", ",", ":", "-LRB-")
_STARTS_OBJECT = ("DT", "PRP$", "PRP", "``")
# "What kind of dog…?" and "What is the name of the ship…?" ask for a dog and a ship.
_STAND_INS = frozenset(
    "name kind type sort variety form breed species brand genre one example".split()
)


def noun_group(tokens: Sequence[Token]) -> Sequence[Token]:
    """The noun phrase that `tokens` start with, up to any preposition or clause."""
    has_noun = False
    for at, token in enumerate(tokens):
        if _is_hyphenated(tokens, at):
            continue
        is_auxiliary = token.text.lower() in AUXILIARY_WORDS and token.tag != "POS"
        if token.tag in _ENDS_PHRASE or token.text == "?" or is_auxiliary:
            return tokens[:at]
        if has_noun and (token.tag[:2] in ("VB", "RB") or token.tag in _STARTS_OBJECT):
            return tokens[:at]
        has_noun = token.tag.startswith("NN") or (has_noun and token.tag not in ("POS", "CC"))
    return tokens


def fronted_head(tokens: Sequence[Token]) -> Sequence[Token]:
    """Of the words after "what" in "What river flows…?": the noun group, ending in its head."""
    group = noun_group(tokens)
    # "What country's flag is red?" asks for the country.
    owner = next((at for at, t in enumerate(group) if t.tag == "POS"), 0)
    if owner and group[owner - 1].text.islower():
        return group[:owner]
    # In "What film features a shark?" the verb is often taken for a plural noun.
    has_verb = any(t.is_verb for t in tokens[len(group) :][:2])
    for at, token in enumerate(group[1:], 1):
        if not has_verb and token.tag == "NNS" and _is_verb_after(group[at - 1], token):
            return group[:at]
    return through_stand_ins(group, tokens)


def through_stand_ins(group: Sequence[Token], tokens: Sequence[Token]) -> Sequence[Token]:
    """`group` is the start of `tokens`."""
    rest = tokens[len(group) :]
    if rest and rest[0].lemma == "of" and (not group or group[-1].lemma in _STAND_INS):
        return through_stand_ins(noun_group(rest[1:]), rest[1:]) or group
    return group


def _is_verb_after(before: Token, token: Token) -> bool:
    return before.tag == "NN" and bool(lemmas_of(token.text, "VERB"))


def _is_hyphenated(tokens: Sequence[Token], at: int) -> bool:
    return any(each.text == "-" for each in tokens[max(at - 1, 0) : at + 2]) and (
        tokens[at].text == "-" or tokens[at].text.isalnum()
    )
