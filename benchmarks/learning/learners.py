"""Simulated learners, who forget by a model that has nothing to do with the scheduler's.

Each answer leaves a trace on its usage and a weaker one on its pattern. Traces fade by a power
law and add up, with diminishing returns, on the logit of a right answer. Four parameters are
fitted to the paper's four figures by running its protocol. Run this module to fit them again.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from clozewise.environment import shipped
from itembank.starter_files import read_starter

PAPER = {"retention_1": 0.724, "retention_14": 0.615, "control_1": 0.80, "control_14": 0.69}

_GUESS = 0.25
_PATTERN_TRANSFER = 0.7
_SESSION = 80


class Forgetting(NamedTuple):
    base: float  # the logit of a middling learner on a middling item
    after_wrong: float  # the trace of a mistake with feedback
    after_right: float
    decay: float


FITTED = Forgetting(base=-0.7, after_wrong=2.14, after_right=1.91, decay=0.42)


@dataclass(frozen=True)
class Sentence:
    id: int
    usage: int
    pattern: int
    level: int


def starter_sentences() -> list[Sentence]:
    """The starter bank's shape. Numbers start at 1."""
    usages: dict[object, int] = {}
    items = [
        (number, item.content)
        for number, pattern in enumerate(read_starter(shipped("fixtures") / "starter"), 1)
        for item in pattern.items
    ]
    return [
        Sentence(id_, usages.setdefault(item.practises, len(usages) + 1), pattern, item.level or 3)
        for id_, (pattern, item) in enumerate(items, 1)
    ]


class Learner:
    def __init__(self, seed: int, forgetting: Forgetting = FITTED) -> None:
        self.random, self._forgetting = Random(seed), forgetting
        self._ability = forgetting.base + self.random.gauss(0, 0.5)
        self._quirks: defaultdict[int, float] = defaultdict(lambda: self.random.gauss(0, 0.8))
        self._traces: defaultdict[int, list[tuple[int, int, bool]]] = defaultdict(list)
        self.mistakes: dict[int, tuple[int, Sentence]] = {}  # the first at each usage

    def chance(self, sentence: Sentence, day: int, at_dawn: bool = False) -> float:
        """Of a right answer on that day, from all practice so far, or from the days before it."""
        _, after_wrong, after_right, decay = self._forgetting
        strength = sum(
            (after_right if was_right else after_wrong)
            * (1 if usage == sentence.usage else _PATTERN_TRANSFER)
            * (1 + day - then) ** -decay
            for then, usage, was_right in self._traces[sentence.pattern]
            if then <= day - at_dawn
        )
        logit = self._ability - 0.5 * (sentence.level - 2.7) + self._quirks[sentence.pattern]
        logit += 5 * math.tanh(strength / 5)
        return _GUESS + (1 - _GUESS) / (1 + math.exp(-logit))

    def answer(self, sentence: Sentence, day: int) -> bool:
        is_right = self.random.random() < self.chance(sentence, day)
        self._traces[sentence.pattern].append((day, sentence.usage, is_right))
        if not is_right:
            self.mistakes.setdefault(sentence.usage, (day, sentence))
        return is_right


def papers_sessions(
    learner: Learner, sentences: Sequence[Sentence], days: Sequence[int]
) -> Iterator[tuple[int, bool | None, float]]:
    """Each session has the last one's wrong usages, ten of its right ones, and a random rest.

    Yields each item's day, whether its usage was right last time, and its chance.
    """
    usages = list({sentence.usage: sentence for sentence in sentences}.values())
    last: dict[Sentence, bool] = {}
    for day in days:
        right = [each for each, was_right in last.items() if was_right]
        again = [each for each, was_right in last.items() if not was_right]
        again += learner.random.sample(right, min(10, len(right)))
        rest = [each for each in learner.random.sample(usages, len(usages)) if each not in last]
        session = learner.random.sample((again + rest)[:_SESSION], _SESSION)
        earlier, last = last, {}
        for sentence in session:
            yield day, earlier.get(sentence), learner.chance(sentence, day)
            last[sentence] = learner.answer(sentence, day)


def papers_figures(forgetting: Forgetting, sentences: Sequence[Sentence]) -> dict[str, float]:
    chances = defaultdict(list)
    for seed in range(100):
        for day, was_right, chance in papers_sessions(
            Learner(seed, forgetting), sentences, (0, 1, 15)
        ):
            if was_right is not None:
                chances[f"{'control' if was_right else 'retention'}_{max(1, day - 1)}"].append(
                    chance
                )
    return {name: fmean(chances[name]) for name in PAPER}


def fit() -> Forgetting:
    from scipy.optimize import least_squares

    sentences = starter_sentences()

    def misfit(values: Sequence[float]) -> list[float]:
        figures = papers_figures(Forgetting(*values), sentences)
        return [figures[name] - target for name, target in PAPER.items()]

    bounds = ([-3, 0, 0, 0.05], [3, 5, 5, 1.5])
    found = least_squares(misfit, [-0.5, 1.5, 1, 0.4], bounds=bounds, diff_step=0.1, max_nfev=15)
    return Forgetting(*(round(float(value), 2) for value in found.x))


if __name__ == "__main__":
    print(fitted := fit(), papers_figures(fitted, starter_sentences()))
