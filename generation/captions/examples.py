"""What a captioner learns from, and what it gives back."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from generation.errors import TooFewExamplesError
from itembank.content import GAP
from itembank.typed_answers import Mistake, nearest_key, single_mistakes

MOST_SUGGESTIONS = 5


@dataclass(frozen=True)
class Example:
    """An answer to an item of any subject, with its explanation if that is known.

    Example("", "It depends ___ you.", (("on",),), ("of",), "We say “depend on”.")
    Example("parler", "nous parl___", (("ons",),), ("ez",))
    Example("7 × 8", "", (("56",),), ("54",))
    """

    prompt: str
    text: str  # with a GAP for each blank; any that it lacks are taken to follow it
    keys: tuple[tuple[str, ...], ...]  # each blank's accepted answers, the usual one first
    typed: tuple[str, ...]  # or the option chosen
    explanation: str = ""

    def slip(self) -> Slip | None:
        """None unless exactly one blank is wrong, and something was typed in it."""
        mistakes = self._mistakes()
        if len(mistakes) != 1 or not mistakes[0].typed:
            return None
        blank, typed = mistakes[0]
        pieces = _tidy(self.text).split(GAP, len(self.keys))
        pieces += [" "] * (len(self.keys) + 1 - len(pieces))
        parts = [pieces[0]]
        for accepted, piece in zip(self.keys, pieces[1:], strict=True):
            parts += [_tidy(accepted[0]), piece]
        key = nearest_key([_tidy(each) for each in self.keys[blank]], typed)
        return Slip(_tidy(self.prompt), tuple(parts), 2 * blank + 1, key, typed)

    def _mistakes(self) -> list[Mistake]:
        """Case counts only where nothing else is wrong, as in "monday"."""
        return single_mistakes(self.keys, self.typed) or (
            single_mistakes(self.keys, self.typed, match_case=True)
        )


class Slip(NamedTuple):
    """A single mistake in its place, normalised."""

    prompt: str
    parts: tuple[str, ...]  # the right text, whose parts at odd places are the blanks
    place: int
    key: str
    typed: str

    @property
    def before(self) -> str:
        return "".join(self.parts[: self.place])

    @property
    def after(self) -> str:
        return "".join(self.parts[self.place + 1 :])


class Suggestion(NamedTuple):
    text: str
    confidence: float  # from 0 to 1


class Captioner(Protocol):
    def suggest(self, example: Example) -> list[Suggestion]:
        """Up to five, the best first. Empty if it is unsure, or the example has no `slip`."""


def explained_slips(examples: Iterable[Example]) -> list[tuple[Slip, str]]:
    """An explanation of several mistakes at once is left out: which words are about which?"""
    found = ((example.slip(), _tidy(example.explanation)) for example in examples)
    return [(slip, explanation) for slip, explanation in found if slip and explanation]


def require(count: int, fewest: int, what: str = "explained mistakes") -> None:
    if count < fewest:
        raise TooFewExamplesError(
            f"The captioner needs at least {fewest} {what} to learn from, and has {count}. "
            f"Explain {fewest - count} more and try again."
        )


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
