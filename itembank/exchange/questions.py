"""A question on its way into or out of a file."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from itembank.content import DISTRACTORS, GAP, Excerpt, Kind, Level, Typing
from jobs.errors import ReadableError

MULTIPLE_CHOICE = "multiple choice"


class ExchangeError(ReadableError):
    pass


class Choice(NamedTuple):
    text: str
    is_right: bool
    feedback: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    stem: str
    choices: tuple[Choice, ...]
    explanation: str = ""
    level: Level | None = None
    kind: Kind = Kind.READING
    line: int = 0  # where it starts in the file that it was read from
    losses: tuple[str, ...] = ()  # what was left behind in reading it
    id: str = ""  # of a stored item, and the same in every export
    excerpt: Excerpt | None = None
    typing: Typing | None = None
    blanks: tuple[tuple[Choice, ...], ...] = ()  # a typed item's choices, blank by blank

    @property
    def accepted(self) -> list[str]:
        return [choice.text for choice in self.choices if choice.is_right]

    @property
    def distractors(self) -> list[str]:
        return [choice.text for choice in self.choices if not choice.is_right]

    @property
    def key(self) -> str:
        return self.accepted[0]

    @property
    def keys(self) -> list[list[str]]:
        return [[each.text for each in blank if each.is_right] for blank in self.blanks]

    @property
    def lead_in(self) -> list[str]:
        """The lines before a typed item's text."""
        return (
            [line for line in (self.typing.task, self.typing.prompt) if line] if self.typing else []
        )

    def filled(self, blanks: Sequence[str], escape: Callable[[str], str]) -> str:
        texts = map(escape, self.stem.split(GAP, len(blanks)))
        return "".join(text + blank for text, blank in zip(texts, [*blanks, ""], strict=True))

    @property
    def printed_stem(self) -> str:
        """With a gap as long as Moodle's own."""
        return self.stem.replace(GAP, "_____")

    @property
    def tags(self) -> list[str]:
        return [self.kind.value, *([self.level.name] if self.level else [])]

    def shuffled(self, most_wrong: int | None = DISTRACTORS) -> list[Choice]:
        """The key among wrong options, in an order that is the same every time."""
        key = next(choice for choice in self.choices if choice.is_right)
        wrong = [choice for choice in self.choices if not choice.is_right][:most_wrong]
        return sorted(
            [key, *wrong],
            key=lambda each: hashlib.sha256(f"{self.id} {each.text}".encode()).digest(),
        )


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int
    type: str
    text: str  # enough of it to know it by
    reason: str = "Only multiple choice with one answer can be imported."


type Found = Question | Skipped


def level_among(tags: Sequence[str]) -> Level | None:
    names = (tag.strip().upper().rstrip("+") for tag in tags)
    return next((Level[name] for name in names if name in Level.__members__), None)
