"""A phrase of the passage as an option would show it, whether as a key or as a wrong one."""

import re
from dataclasses import dataclass
from functools import cached_property

from generation.language.sentence import Token
from generation.reading.cast import Cast, Sort
from generation.reading.clauses import SUBJECTS
from generation.reading.facts import Fact
from generation.reading.questions import Phrase
from generation.reading.wording import join

CONTENT_WORDS = ("ADJ", "NOUN", "NUM", "PROPN", "VERB")
_NOUNS_PLACES = ("dobj", "nsubj", "nsubjpass")
_POINTING = frozenset("former here latter such there these this those".split())
# They say nothing without more words.
_EMPTY = frozenset(
    """
    all any anyone anything bit both case everyone everything example fact kind less lot many
    matter more most much none nothing number one other others part rest same some someone
    something sort stuff thing time type way
    """.split()
)


@dataclass(frozen=True, eq=False)
class Answer:
    phrase: Phrase
    fact: Fact
    cast: Cast

    @property
    def head(self) -> Token:
        return self.phrase.head

    @cached_property
    def words(self) -> list[Token]:
        return [self.cast.plain(self.phrase.sentence, each) for each in self.phrase.tokens]

    @cached_property
    def text(self) -> str:
        return re.sub(r"(?<=\d[mk])\.$", "", join(self.phrase.sentence, self.words))  # "£15m."

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        """Of its content words."""
        found = tuple(each.lemma for each in self.phrase.tokens if each.pos in CONTENT_WORDS)
        return found or (self.head.lemma,)

    @cached_property
    def sort(self) -> Sort:
        return self.cast.sort(self.phrase.sentence, self.head)

    @cached_property
    def is_name(self) -> bool:
        return self.cast.is_name(self.phrase.sentence, self.head)

    @property
    def is_clause(self) -> bool:
        return self.head.is_verb

    @cached_property
    def is_plural(self) -> bool:
        return self.head.is_plural or self.is_list

    @cached_property
    def is_list(self) -> bool:
        return any(t.relation == "conj" and t.head == self.head.position for t in self.words)

    @cached_property
    def shape(self) -> str:
        """Only answers of one shape read well as options together."""
        first = self.phrase.tokens[0]
        if self.is_clause:
            return first.tag if first == self.head else first.lemma
        if self.head.pos == "ADJ":
            return "adjective"
        return "with a preposition" if first.tag == "IN" and first.relation == "prep" else "noun"

    @cached_property
    def role(self) -> tuple[str, str]:
        """What it is to which verb: ("buy", "dobj"), ("live", "in")."""
        sentence, token = self.phrase.sentence, self.head
        while token.relation in ("appos", "conj"):
            token = sentence.head_of(token)
        relation = sentence.head_of(token).lemma if token.relation == "pobj" else token.relation
        return sentence.root.lemma, "subject" if relation in SUBJECTS else relation

    @cached_property
    def is_vague(self) -> bool:
        has_more = any(each.relation in ("amod", "compound", "prep") for each in self.words)
        is_empty = self.head.lemma in _EMPTY and not has_more
        is_once = self.sort == Sort.TIME and self.words[0].lemma == "one"  # "one day"
        return is_empty or is_once or self.head.pos == "PRON" or is_pointing(self.words, self.fact)


def is_pointing(words: list[Token], fact: Fact) -> bool:
    """At something outside the fact: "these plans", "there", "him"."""
    return any(
        word.text.lower() in fact.loose
        or (word.lemma in _POINTING and word.relation not in ("expl", "amod"))
        or (word.lemma == "that" and word.tag == "DT")
        or (word.pos in ("ADJ", "DET") and word.relation in _NOUNS_PLACES)  # "the third"
        or (word.lemma == "one" and word.tag == "NN")  # "each one", "a new one"
        for word in words
    )
