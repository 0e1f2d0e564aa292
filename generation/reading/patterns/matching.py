"""Find a pattern in a parsed sentence, and the whole phrases that fill its slots."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from generation.language.sentence import Sentence, Token
from generation.reading.patterns.pattern import (
    TOP,
    Element,
    Pattern,
    is_verb_slot,
    literal,
    verb_slot,
)
from generation.reading.questions import Phrase

type Match = tuple[Token, ...]  # the token at the head of each of a pattern's elements

_SETS_OFF = frozenset(", ( [ ; : — – --".split())
_QUOTES = ("``", "''")  # their tags
_NOUNS = ("NOUN", "PROPN", "NUM")


class Tree:
    """A sentence as patterns see it."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    @cached_property
    def relations(self) -> set[str]:
        return {TOP, *(token.relation for token in self.sentence.tokens)}

    def matches(self, pattern: Pattern) -> Iterator[Match]:
        """The same words and kinds of phrase, linked in the same way and in the same order."""
        elements = pattern.elements
        if pattern.relations <= self.relations:
            order = sorted(range(len(elements)), key=lambda at: _depth(elements, at))
            for found in self._extended(elements, order, {}):
                match = tuple(found[at] for at in range(len(elements)))
                if list(match) == sorted(set(match)) and self._is_about(pattern, match):
                    yield match

    def phrase(self, head: Token, match: Match = ()) -> Phrase | None:
        """All that is below `head`, less the match's other elements and any aside.

        None if that would cut a list, a name or a quotation short.
        """
        tokens = self.sentence.subtree(head, without=match)
        asides = (t for t in tokens if t > head and t.text in _SETS_OFF and not self._in_date(t))
        if aside := next(asides, None):
            cut = tokens[tokens.index(aside) :]
            joined = (self.sentence.head_of(t) for t in cut if t.relation == "conj")
            if any(each < aside or each.relation == "appos" for each in joined):
                return None
            tokens = tokens[: -len(cut)]
        words = [t for t in tokens if t.pos != "PUNCT" or t == head]
        phrase = Phrase(self.sentence, head, words[0].position, words[-1].position)
        is_unbroken = all(t.pos == "PUNCT" or t in words for t in phrase.tokens)
        return phrase if is_unbroken and _has_clean_edges(phrase) else None

    def _extended(
        self, elements: Sequence[Element], order: list[int], found: dict[int, Token]
    ) -> Iterator[dict[int, Token]]:
        if len(found) == len(elements):
            yield found
            return
        at = order[len(found)]
        text, relation, head = elements[at]
        for token in self.sentence.dependents(found[head]) if found else self.sentence.tokens:
            if relation in (TOP, token.relation) and _fits(token, text):
                yield from self._extended(elements, order, found | {at: token})

    def _is_about(self, pattern: Pattern, match: Match) -> bool:
        """A phrase like "Ito's dog" must not pass for "Homer's Odyssey"."""
        heads = (t for e, t in zip(pattern.elements, match, strict=True) if e.text == "{NP}")
        subjects = (self.phrase(head, match) for head in heads)
        return not pattern.about or any(s and kind_of(s) == pattern.about for s in subjects)

    def _in_date(self, comma: Token) -> bool:
        """As in "May 3, 1920"."""
        entity = self.sentence.entity_at(comma)
        return bool(entity and entity.label == "DATE" and entity.last > comma.position)


def kind_of(phrase: Phrase) -> str:
    """A name's label, or else whether the phrase picks out one thing."""
    if phrase.head.pos == "PROPN" and phrase.label:
        return phrase.label
    return "definite" if phrase.tokens[0].lemma == "the" else "indefinite"


def _has_clean_edges(phrase: Phrase) -> bool:
    """Not inside a name, a hyphenated word, a quotation or brackets."""
    sentence, tokens = phrase.sentence, phrase.tokens
    entities = filter(None, map(sentence.entity_at, (tokens[0], tokens[-1])))
    return (
        all(phrase.first <= each.first and each.last <= phrase.last for each in entities)
        and "-" not in sentence.text[tokens[-1].end - 1 : tokens[-1].end + 1]
        and sum(token.tag in _QUOTES for token in tokens) % 2 == 0
        and not any(token.text in "()" for token in tokens)
    )


def _fits(token: Token, text: str) -> bool:
    if text[0] != "{":
        return literal(token.text) == text
    if is_verb_slot(text):
        return token.pos == "VERB" and verb_slot(token.tag) == text and token.lemma != "be"
    return token.pos == "ADP" if text.startswith("{PP") else token.pos in _NOUNS


def _depth(elements: Sequence[Element], at: int) -> int:
    return 0 if elements[at].relation == TOP else 1 + _depth(elements, elements[at].head)
