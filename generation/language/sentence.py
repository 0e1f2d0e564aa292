"""The one parsed form that all language work reads, whichever parser made it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

AUXILIARIES = ("aux", "auxpass")  # their relations


class Token(NamedTuple):
    position: int
    text: str
    start: int  # offset in the sentence's text
    lemma: str  # lower case
    pos: str  # universal part of speech
    tag: str  # Penn Treebank tag
    head: int  # position of the governing token; the root governs itself
    relation: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_verb(self) -> bool:
        """Auxiliaries and "be" too."""
        return self.pos in ("VERB", "AUX")

    @property
    def is_noun(self) -> bool:
        """Names too, but not pronouns."""
        return self.pos in ("NOUN", "PROPN")

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    @property
    def is_reflexive(self) -> bool:
        return self.text.lower().endswith(("self", "selves"))


class Entity(NamedTuple):
    """A name, a date or an amount."""

    first: int  # positions of its tokens
    last: int
    label: str  # as in OntoNotes: PERSON, ORG, GPE, DATE, CARDINAL…


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int  # offset in the paragraph's text
    tokens: tuple[Token, ...]
    entities: tuple[Entity, ...] = ()  # only a `NamingParser` finds them

    @property
    def root(self) -> Token:
        return next(token for token in self.tokens if token.head == token.position)

    @property
    def word_count(self) -> int:
        return len(self.text.split())

    def head_of(self, token: Token) -> Token:
        return self.tokens[token.head]

    def children(self, token: Token, *relations: str) -> list[Token]:
        """The tokens that depend on `token` by one of `relations`."""
        return [child for child in self._below[token.position] if child.relation in relations]

    def dependents(self, token: Token) -> list[Token]:
        return list(self._below[token.position])

    def subtree(self, token: Token, without: Collection[Token] = ()) -> list[Token]:
        """`token` and all below it, in the sentence's order, less the branches `without`."""
        branches = (each for each in self._below[token.position] if each not in without)
        return sorted([token, *(t for each in branches for t in self.subtree(each, without))])

    def path_to_root(self, token: Token) -> list[Token]:
        """`token`, its head, and so on."""
        path = [token]
        while path[-1].head != path[-1].position:
            path.append(self.head_of(path[-1]))
        return path

    def auxiliaries(self, verb: Token) -> list[Token]:
        return self.children(verb, *AUXILIARIES)

    def first_verb(self, verb: Token) -> Token:
        """The one that has the tense: "has", for "seen" in "has been seen"."""
        return min([verb, *self.auxiliaries(verb)])

    def before(self, token: Token) -> Token:
        """Its neighbour, or itself if it is the first."""
        return self.tokens[max(token.position - 1, 0)]

    def after(self, token: Token) -> Token:
        """Its neighbour, or itself if it is the last."""
        return self.tokens[min(token.position + 1, len(self.tokens) - 1)]

    def opens_with(self, token: Token) -> bool:
        """Nothing but marks comes before it."""
        return not any(map(str.isalnum, self.text[: token.start]))

    def entity_at(self, token: Token) -> Entity | None:
        return next((e for e in self.entities if e.first <= token.position <= e.last), None)

    def label_at(self, token: Token) -> str:
        """Of the entity that it is in, or ""."""
        return entity.label if (entity := self.entity_at(token)) else ""

    def between(self, first: int, last: int) -> str:
        """The text from one token to another."""
        return self.text[self.tokens[first].start : self.tokens[last].end]

    @cached_property
    def _below(self) -> list[list[Token]]:
        below: list[list[Token]] = [[] for _ in self.tokens]
        for token in self.tokens:
            if token.head != token.position:
                below[token.head].append(token)
        return below


class Parser(Protocol):
    def parse(self, paragraphs: Iterable[str]) -> Iterator[list[Sentence]]:
        """Yield each paragraph's sentences, in order."""


def token_at(sentences: Iterable[Sentence], offset: int) -> tuple[Sentence, Token] | None:
    """The token that starts at `offset` in the paragraph."""
    for sentence in sentences:
        if 0 <= offset - sentence.start < len(sentence.text):
            for token in sentence.tokens:
                if token.start == offset - sentence.start:
                    return sentence, token
    return None
