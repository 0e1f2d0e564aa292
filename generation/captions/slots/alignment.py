"""Find the letter of the prompt that a blank inside a word stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generation.captions.examples import Slip
from generation.captions.slots.spelling import LETTER, WORD, core
from itembank.typed_answers import letters

_MOST_LETTERS, _MOST_WORDS = 30, 12
_ALIKE, _UNLIKE, _DRIFT = 1.0, 0.2, 0.1  # what a pair of letters scores, and loses by distance
_WORD_START, _WORD_END = re.compile(rf"{LETTER}*"), re.compile(rf"(?<!{LETTER}){LETTER}*$")


class Source(NamedTuple):
    """A letter in its word of the prompt. All three are empty if the blank stands for none."""

    before: tuple[str, ...] = ()
    letter: str = ""
    after: tuple[str, ...] = ()


class LetterAligner:
    """It learns which letter gives which key from those that the explanations mention."""

    def __init__(self, explained: Iterable[tuple[Slip, str]]) -> None:
        items: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for slip, explanation in explained:
            mentioned = set(letters(slip.prompt)).intersection(WORD.findall(explanation))
            # One that is still in the text is mentioned as a neighbour.
            for letter in mentioned.difference(letters("".join(slip.parts[::2]))):
                items[letter, slip.key].add(slip.prompt)
        self._counts = Counter({pair: len(prompts) for pair, prompts in items.items()})
        self._cores = {(core(letter), core(key)) for letter, key in items}
        self._changing = {letter for letter, _ in self._cores}

    def source_of(self, slip: Slip) -> Source:
        units, place = _word_around(slip)
        if len(units) == 1 or not self._changing:
            return Source()
        best, source = 0.0, Source()
        for word in WORD.findall(slip.prompt)[:_MOST_WORDS]:
            given = tuple(letters(word)[:_MOST_LETTERS])
            scores = [
                [
                    self._score(letter, unit) - _DRIFT * abs(i / len(given) - j / len(units))
                    for j, unit in enumerate(units)
                ]
                for i, letter in enumerate(given)
            ]
            before = _best_totals([row[:place] for row in scores])
            after = _best_totals([row[:place:-1] for row in reversed(scores)])[::-1]
            for i, letter in enumerate(given):
                if (total := before[i] + scores[i][place] + after[i + 1]) > best:
                    best, source = total, Source(given[:i], letter, given[i + 1 :])
        return source

    def _score(self, letter: str, unit: str) -> float:
        if count := self._counts[letter, unit]:
            return _ALIKE + count / (count + 1)
        if core(letter) == core(unit) or (core(letter), core(unit)) in self._cores:
            return _ALIKE
        return _UNLIKE * (1 + (core(letter) in self._changing))


def _word_around(slip: Slip) -> tuple[list[str], int]:
    """The letters of the blank's word, with its key as one, and the key's place among them."""
    start = _WORD_END.findall(slip.before[-_MOST_LETTERS:])[0]
    end = _WORD_START.findall(slip.after[:_MOST_LETTERS])[0]
    return [*letters(start), slip.key, *letters(end)], len(letters(start))


def _best_totals(scores: Sequence[Sequence[float]]) -> list[float]:
    """For each number of rows, the most that pairs of a row and a column add up to, in order."""
    best, totals = [0.0] * (len(scores[0]) + 1), [0.0]
    for row in scores:
        above, best = best, [0.0]
        for column, score in enumerate(row):
            best.append(max(best[-1], above[column + 1], above[column] + score))
        totals.append(best[-1])
    return totals
