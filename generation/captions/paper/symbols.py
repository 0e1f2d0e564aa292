"""Turn a mistake into numbered characters, and an explanation into numbered words and back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from generation.captions.examples import Slip

PAD, MASK, START, END = range(4)  # MASK also stands for a symbol that was never seen
MOST_WORDS = 30

_RESERVED = 4
_MOST_SYMBOLS = 4000
_REACH = 40  # characters of the prompt, of the answer, and of the text on each side of it


class Symbols:
    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._numbers = {symbol: n for n, symbol in enumerate(known, _RESERVED)}

    @classmethod
    def commonest(cls, sequences: Iterable[Sequence[str]]) -> Symbols:
        counts = Counter(symbol for sequence in sequences for symbol in sequence)
        return cls([symbol for symbol, _ in counts.most_common(_MOST_SYMBOLS)])

    def __len__(self) -> int:
        return _RESERVED + len(self.known)

    def encode(self, sequence: Sequence[str]) -> list[int]:
        return [self._numbers.get(symbol, MASK) for symbol in sequence] + [END]

    def decode(self, numbers: Iterable[int]) -> list[str]:
        return [self.known[number - _RESERVED] for number in numbers]


def characters_of(slip: Slip) -> tuple[str, list[bool]]:
    """The prompt, a space and the faulty text; and which characters are given, so can be masked.

    An accent is a character of its own, as in the paper.
    """
    marked = [
        [(character, place % 2 == 0) for character in _decomposed(part)]
        for place, part in enumerate(slip.parts)
    ]
    before = [each for part in marked[: slip.place] for each in part][-_REACH:]
    after = [each for part in marked[slip.place + 1 :] for each in part][:_REACH]
    prompt = [(character, False) for character in _decomposed(slip.prompt)[-_REACH:] + " "]
    typed = [(character, False) for character in _decomposed(slip.typed)[:_REACH]]
    whole = prompt + before + typed + after
    return "".join(character for character, _ in whole), [is_given for _, is_given in whole]


def words_of(explanation: str) -> list[str]:
    """Without the final stop, and with commas and the like as words."""
    return re.sub(r"([,;:])(?= )", r" \1", explanation.rstrip(".!? ")).split()


def sentence_of(words: Sequence[str]) -> str:
    return re.sub(r" ([,;:])(?= )", r"\1", " ".join(words)) + "."


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)
