"""The noun phrases and pronouns of a passage."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from generation.language.sentence import Sentence, Token
from generation.language.taxonomy import Taxonomy
from generation.reading.clauses import whole_word
from generation.reading.pronouns.agreement import ANYONE, KINDS, Agreement, Fits, Kind
from generation.reading.pronouns.pleonastic import is_pleonastic
from generation.reading.statements import Place, Statement

_PARTS = ("compound", "amod", "nmod", "nummod", "quantmod", "npadvmod", "det", "predet")
_CONTRASTS = frozenset(
    "another other new second third elder eldest older oldest younger youngest".split()
)
_STAND_INS = ANYONE | frozenset(
    "something anything everything this these those one some both many several few others".split()
)


@dataclass(frozen=True, eq=False)
class Mention:
    place: Place
    statement: Statement
    token: Token  # its head
    fits: Fits
    name: str = ""  # shared by mentions of the same thing; "" if it is not worth pointing at
    is_animate: bool = True
    repeats: int = 0  # earlier mentions of the same name
    follows_gap: bool = False  # a paragraph of speech was left out just before its statement

    @property
    def sentence(self) -> Sentence:
        return self.statement.sentence

    @cached_property
    def kind(self) -> Kind | None:
        """If it is a pronoun."""
        return _kind(self.token)

    @cached_property
    def path(self) -> list[Token]:
        return self.sentence.path_to_root(self.token)

    @cached_property
    def role(self) -> str:
        """Its relation, or that of the list that it is in. What "there is" counts as a subject."""
        token = next(each for each in self.path if each.relation != "conj")
        if token.relation == "attr" and _is_introduced(self.sentence, token):
            return "nsubj"
        return {"nsubjpass": "nsubj", "dative": "dobj"}.get(token.relation, token.relation)

    @cached_property
    def is_spoken(self) -> bool:
        """It was inside the quotation marks."""
        if not self.statement.is_reported or self.token.position in self.statement.shifted:
            return False
        return any(each.is_verb for each in self.path[:-1])


def find_mentions(statements: Sequence[Statement], taxonomy: Taxonomy) -> list[list[Mention]]:
    """Those of each statement."""
    agreement = Agreement([each.sentence for each in statements], taxonomy)
    seen: Counter[str] = Counter()
    return [list(_mentions(statements, n, agreement, seen)) for n in range(len(statements))]


def _mentions(
    statements: Sequence[Statement], number: int, agreement: Agreement, seen: Counter[str]
) -> Iterator[Mention]:
    statement, sentence = statements[number], statements[number].sentence
    follows_gap = statement.paragraph - statements[max(number - 1, 0)].paragraph > 1
    for token in sentence.tokens:
        place = Place(number, token.position)
        if kind := _kind(token):
            is_described = sentence.children(token, "relcl")  # "he who laughs last"
            if not is_described and not is_pleonastic(sentence, token):
                yield Mention(place, statement, token, {kind: 1}, follows_gap=follows_gap)
        elif _heads_phrase(sentence, token):
            name, is_animate = _name(sentence, token), agreement.is_animate(token)
            fits = agreement.fits(sentence, token)
            if _is_listed(sentence, token):
                fits = {kind: fit / 3 for kind, fit in fits.items()}
            yield Mention(place, statement, token, fits, name, is_animate, seen[name])
            seen[name] += bool(name)
        if token.pos in ("NOUN", "PROPN", "PRON") and _opens_list(sentence, token):
            yield Mention(place, statement, token, {Kind.THEY: 1})  # "Tom and Mia" has no one head


def _kind(token: Token) -> Kind | None:
    return None if token.text == "IT" else KINDS.get(token.text.lower())


def _heads_phrase(sentence: Sentence, token: Token) -> bool:
    """Not "a nurse" in "Ann, a nurse" or "Ann is a nurse", which are Ann again."""
    is_nominal = token.pos in ("NOUN", "PROPN", "NUM") or token.text.lower() in _STAND_INS
    is_nominal |= token.pos == "ADJ" and bool(sentence.children(token, "det"))  # "the eldest"
    if not is_nominal or token.relation in (*_PARTS, "oprd"):
        return False
    if sentence.text[token.start - 1 : token.start] == "-" and token.relation == "pobj":
        return not sentence.text.startswith(
            "-", sentence.head_of(token).end
        )  # "law" in "son-in-law"
    if token.relation == "appos":  # but a list is often parsed as one
        return _is_far(sentence, token)
    if token.relation == "attr":
        subjects = sentence.children(sentence.head_of(token), "nsubj")
        return all(each.lemma in ("it", "this", "that") or each.pos == "ADV" for each in subjects)
    return True


def _is_far(sentence: Sentence, apposition: Token) -> bool:
    between = sentence.tokens[apposition.head : apposition.position]
    return sum(t.text == "," for t in between) > 1


def _is_introduced(sentence: Sentence, token: Token) -> bool:
    return bool(sentence.children(sentence.head_of(token), "expl"))


def _name(sentence: Sentence, token: Token) -> str:
    """It keeps "the king" from "another king", and his son from "the queen's son"."""
    marks = sentence.children(token, "det", "amod", "poss")
    is_empty = token.lemma in ("one", "other") or any(t.lemma == "no" for t in marks)
    if not token.is_noun or is_empty:
        return ""
    others = [t.lemma for t in marks if t.text.lower() in _CONTRASTS or t.is_noun]
    return " ".join([*others, whole_word(sentence, token)])


def _opens_list(sentence: Sentence, token: Token) -> bool:
    members = sentence.children(token, "conj")
    return token.relation != "conj" and any(t.pos in ("NOUN", "PROPN", "PRON") for t in members)


def _is_listed(sentence: Sentence, token: Token) -> bool:
    is_later = token.relation == "conj" and sentence.head_of(token).pos != "VERB"
    return is_later or _opens_list(sentence, token)
