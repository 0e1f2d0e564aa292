"""What an item says, as plain values. Generators make these, and versions store them."""

import hashlib
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

GAP = "___"
ANY = "*any*"  # stands for any word in a look-up
SEARCHED_CHARACTERS = 400
LONGEST_OPTION = 600  # an explanation is indexed by its option, and PostgreSQL bounds an index row
# A teacher who wrote an option is likelier to be right than the generator, whose bar is lower.
DOUBTED_RISK = 0.25
DISTRACTORS, FEWEST_DISTRACTORS = 3, 2  # two safe ones beat three with a doubt
READING_TOPIC = "reading"  # of every item that has a passage
GRIMM_TOPIC = "grimm"
PARTS_OF_SPEECH = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


class Kind(StrEnum):
    PREPOSITION = "preposition"
    VOCABULARY = "vocabulary"
    READING = "reading"
    TYPED = "typed"  # of any subject, and never generated


GENERATED_KINDS = (Kind.PREPOSITION, Kind.VOCABULARY, Kind.READING)


class Level(IntEnum):
    A1 = 1
    A2 = 2
    B1 = 3
    B2 = 4
    C1 = 5
    C2 = 6


class Role(StrEnum):
    ACCEPTED = "accepted"
    DISTRACTOR = "distractor"
    SPARE = "spare"  # approved as wrong, and shown only in place of a distractor


@dataclass(frozen=True)
class Option:
    text: str
    role: Role
    methods: tuple[str, ...] = ()
    evidence: Mapping[str, Any] = field(default_factory=dict)
    blank: int = 0
    id: int = 0  # given on storing; the same text keeps it in every version of the item

    def __str__(self) -> str:
        return self.text

    @property
    def is_accepted(self) -> bool:
        return self.role == Role.ACCEPTED


@dataclass(frozen=True)
class Words:
    """The lemmas that name a usage, (kick, into, goal), or a pattern, (depend, on, "").

    A vocabulary word has its part of speech in place of a head: (VERB, borrow, "").
    """

    head: str
    key: str
    object: str

    def __str__(self) -> str:
        if self.head in PARTS_OF_SPEECH:
            return f"{self.key} ({PARTS_OF_SPEECH[self.head]})"
        return " ".join(filter(None, (self.head, self.key, self.object)))


@dataclass(frozen=True)
class Practises:
    usage: Words
    pattern: Words


@dataclass(frozen=True)
class Excerpt:
    """The passage that a reading question is about, and where in it the answer is."""

    title: str
    text: str  # a blank line ends a paragraph
    start: int = 0  # both are 0 where the evidence is not known, or must not be told yet
    end: int = 0

    @property
    def evidence(self) -> str:
        return self.text[self.start : self.end]

    @property
    def unmarked(self) -> Excerpt:
        return Excerpt(self.title, self.text)

    @property
    def paragraphs(self) -> list[str]:
        return self.text.split("\n\n")

    def around_evidence(self) -> Iterator[tuple[str, str, str]]:
        """Of each paragraph: what comes before the evidence, its share of that, and the rest."""
        at = 0
        for paragraph in self.paragraphs:
            start, end = max(0, self.start - at), max(0, self.end - at)
            if at or paragraph != self.title or paragraph[start:end]:  # no heading twice
                yield paragraph[:start], paragraph[start:end], paragraph[end:]
            at += len(paragraph) + 2


@dataclass(frozen=True)
class Typing:
    """What a typed item has besides its text. Its options are all accepted ones."""

    task: str = ""  # Put the verb in the present.
    prompt: str = ""  # parler
    letters: str = ""  # for buttons
    match_case: bool = False


@dataclass(frozen=True)
class Content:
    stem: str
    options: tuple[Option, ...]
    practises: Practises | None = None
    level: Level | None = None
    excerpt: Excerpt | None = None
    typing: Typing | None = None

    def texts(self, role: Role) -> list[str]:
        return [option.text for option in self.options if option.role == role]

    def options_in(self, order: Iterable[int]) -> list[Option]:
        """`order` holds their ids."""
        by_id = {option.id: option for option in self.options}
        return [by_id[id_] for id_ in order]

    @property
    def all_texts(self) -> list[str]:
        return [option.text for option in self.options]

    @property
    def wording(self) -> Hashable:
        """All that a learner could notice."""
        options = frozenset((each.text, each.role, each.blank) for each in self.options)
        return self.stem, options, self.excerpt, self.typing

    @property
    def has_one_gap(self) -> bool:
        return self.stem.count(GAP) == 1

    @property
    def can_be_checked(self) -> bool:
        """The veto reads a lone sentence, so it cannot judge what a passage decides."""
        return self.has_one_gap and not self.excerpt and not self.typing

    @property
    def key(self) -> str:
        return self.texts(Role.ACCEPTED)[0]

    @property
    def keys(self) -> tuple[tuple[str, ...], ...]:
        """Each blank's accepted answers, the usual one first."""
        accepted = [option for option in self.options if option.is_accepted]
        blanks = sorted({option.blank for option in accepted})
        return tuple(tuple(o.text for o in accepted if o.blank == blank) for blank in blanks)

    @property
    def pieces(self) -> list[tuple[str, tuple[str, ...]]]:
        """The text up to each blank, with its keys; then the rest. A question's answer ends it."""
        keys = self.keys
        texts = self.stem.split(GAP, len(keys)) if GAP in self.stem else [self.stem + " ", ""]
        return list(zip(texts, (*keys, ()), strict=True))

    @property
    def sentence(self) -> str:
        return self.stem.replace(GAP, self.key, 1)

    @property
    def fingerprint(self) -> str:
        if self.typing:  # "2 + 2 = ___" is not "2 × 2 = ___", so every mark counts
            usual = [accepted[0] for accepted in self.keys]
            return _digest("\0".join([self.typing.prompt, self.stem, *usual]))
        return item_fingerprint(self.stem, self.key, self.excerpt)


def item_fingerprint(stem: str, key: str, excerpt: Excerpt | None) -> str:
    """The same question is a new one with each passage, whatever that passage is called."""
    return fingerprint(stem.replace(GAP, key, 1) + (excerpt.text if excerpt else ""))


def fingerprint(sentence: str) -> str:
    """The same for every copy of a sentence, whatever its case, spacing and punctuation."""
    return _digest(re.sub(r"[\W_]+", "", sentence.casefold()))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def searchable(text: str) -> str:
    """What a search looks for, and what it looks in. An index can hold only so much."""
    return " ".join(text.casefold().replace("’", "'").split())[:SEARCHED_CHARACTERS]


def stored_options(stored: Iterable[Mapping[str, Any]]) -> tuple[Option, ...]:
    return tuple(
        Option(o["text"], Role(o["role"]), tuple(o["methods"]), o["evidence"], o["blank"], o["id"])
        for o in stored
    )
