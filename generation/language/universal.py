"""Universal Dependencies, as CoNLL-U and Stanza give them, turned into our `Sentence`.

There, content words govern. In a `Sentence` a preposition governs its object and "be" governs
its complement, so that "She is in the garden" yields (be, in, garden) from any parser.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from generation.language.sentence import Sentence, Token

_RENAMED = {
    "acl:relcl": "relcl",
    "aux:pass": "auxpass",
    "compound:prt": "prt",
    "csubj:pass": "csubjpass",
    "iobj": "dative",
    "nmod:poss": "poss",
    "nsubj:pass": "nsubjpass",
    "obj": "dobj",
    "root": "ROOT",
}
_OF_THE_CLAUSE = frozenset(
    "advcl aux auxpass cc conj csubj discourse expl mark nsubj parataxis punct".split()
)


def from_universal(words: Iterable[Mapping[str, Any]], text: str, start: int = 0) -> Sentence:
    """`words` have CoNLL-U's fields in lower case. Raises ValueError if they form no tree."""
    tokens = _tokens(list(words), text)
    for position in range(len(tokens)):
        if tokens[position].relation == "cop":
            _raise_copula(tokens, tokens[position])
    for position in reversed(range(len(tokens))):  # "from under the bed": "under" first
        if _heads_a_phrase(tokens, tokens[position]):
            _raise_preposition(tokens, tokens[position])
    return Sentence(text, start, tuple(tokens))


def _tokens(words: list[Mapping[str, Any]], text: str) -> list[Token]:
    tokens = []
    offset = 0
    for position, word in enumerate(words):
        head = word.get("head")
        if word["id"] != position + 1 or head is None or not 0 <= head <= len(words):
            raise ValueError(f"word {position + 1} has no valid number or head")
        found = text.find(word["form"], offset, offset + len(word["form"]) + 10)
        offset = offset if found < 0 else found + len(word["form"])
        relation = word.get("deprel") or "dep"
        tokens.append(
            Token(
                position=position,
                text=word["form"],
                start=offset if found < 0 else found,
                lemma=(word["form"] if word.get("lemma") in (None, "_") else word["lemma"]).lower(),
                pos=word.get("upos") or "X",
                tag=word.get("xpos") or "",
                head=head - 1 if head else position,
                relation=_RENAMED.get(relation, relation.partition(":")[0]),
            )
        )
    if not any(token.head == token.position for token in tokens):
        raise ValueError("the sentence has no root")
    return tokens


def _heads_a_phrase(tokens: list[Token], token: Token) -> bool:
    if token.relation == "mark":  # "good at swimming"
        governor = tokens[token.head]
        is_gerund = governor.tag == "VBG" or (not governor.tag and governor.text.endswith("ing"))
        return is_gerund and not any(
            other.head == token.head and other.relation.startswith("nsubj") for other in tokens
        )
    return token.relation == "case" and token.pos != "PART"  # not the possessive 's


def _raise_preposition(tokens: list[Token], preposition: Token) -> None:
    object_ = tokens[preposition.head]
    is_clause = preposition.relation == "mark" or object_.relation == "prep"
    relation = object_.relation if object_.relation in {"ROOT", "conj"} else "prep"
    _swap(tokens, preposition, relation, "pcomp" if is_clause else "pobj")
    for token in tokens:  # a second preposition now belongs to this one
        if token.head == object_.position and token.relation == "case" and token.pos != "PART":
            tokens[token.position] = token._replace(head=preposition.position)


def _raise_copula(tokens: list[Token], copula: Token) -> None:
    complement = tokens[copula.head]
    for token in tokens:
        if token.head == complement.position and token.relation in _OF_THE_CLAUSE:
            tokens[token.position] = token._replace(head=copula.position)
    _swap(tokens, copula, complement.relation, "acomp" if complement.pos == "ADJ" else "attr")


def _swap(tokens: list[Token], child: Token, its_relation: str, parents_relation: str) -> None:
    parent = tokens[child.head]
    head = child.position if parent.head == parent.position else parent.head
    tokens[child.position] = child._replace(head=head, relation=its_relation)
    tokens[parent.position] = parent._replace(head=child.position, relation=parents_relation)
