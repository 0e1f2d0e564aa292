"""The words that a gap's key comes back as, when its sentence is translated and translated back."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from generation.language.masked_lm import Slot
from generation.language.next_words import Prompt, WordReader
from generation.language.pivots import Route
from generation.language.translation import Translator

HYPOTHESES = 2  # four take half as long again, and find no more of what teachers offer

_WORDS_BEFORE, _WORDS_AFTER = 8, 5  # of a long sentence; the rest does little but take time
_WORD = re.compile(r"\w+")

type Substitutes = dict[str, float]  # lower-cased words in any form, with their probabilities


class RoundTrip(Protocol):
    @property
    def pivot(self) -> str: ...

    @property
    def model(self) -> str: ...

    def substitutes(self, slots: Sequence[Slot]) -> list[Substitutes]: ...


@dataclass(frozen=True)
class FastRoundTrip:
    """The way back is not written out: its decoder is read at the gap, so nothing is aligned.

    The models are asked for at each use, so that those of other pivots can take their memory.
    """

    pivot: str
    model: str
    route: Route
    translator: Callable[[], Translator]
    reader: Callable[[], WordReader]

    def substitutes(self, slots: Sequence[Slot]) -> list[Substitutes]:
        slots = [_near_gap(slot) for slot in slots]
        sentences = list(dict.fromkeys("".join(slot) for slot in slots))
        prompted = [self.route.there.prompt + sentence for sentence in sentences]
        hypotheses = self.translator().translate(prompted, HYPOTHESES)
        sources = {
            sentence: [self.route.back.prompt + each for each in sound(its_hypotheses, sentence)]
            for sentence, its_hypotheses in zip(sentences, hypotheses, strict=True)
        }
        prompts = [Prompt(sources["".join(slot)], slot.before.strip()) for slot in slots]
        return self.reader().next_words(prompts)


def sound(hypotheses: Sequence[str], sentence: str) -> list[str]:
    """Without the degenerate ones: empty, far too short or long, looping, or left in English."""
    english = _WORD.findall(sentence.lower())

    def is_sound(hypothesis: str) -> bool:
        words = _WORD.findall(hypothesis.lower())
        is_in_latin_script = sum(map(str.isascii, hypothesis)) > len(hypothesis) / 2
        # Chinese is that short, and has no spaces.
        shortest = len(sentence) / (2.5 if is_in_latin_script else 8)
        units = words if " " in hypothesis.strip() else list(hypothesis)
        return (
            bool(words)
            and shortest <= len(hypothesis) <= 2.5 * len(sentence) + 10
            and _most_repeats(units) <= _most_repeats(english) + 1
            and sum(word in english for word in words) <= 0.8 * len(words)
        )

    return [each for each in dict.fromkeys(hypotheses) if is_sound(each)]


def _most_repeats(words: list[str]) -> int:
    return max(Counter(pairwise(words)).values(), default=1)


def _near_gap(slot: Slot) -> Slot:
    """A quote mark just before the gap goes too, or the key would not start a word."""
    before = " ".join(re.sub(r"\S+$", "", slot.before).split()[-_WORDS_BEFORE:])
    after = " ".join(slot.after.split(" ")[: _WORDS_AFTER + 1])
    return Slot(before + " " * bool(before), slot.word, after)
