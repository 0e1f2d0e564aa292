"""A Rasch model of who will get what right, updated an answer at a time.

A learner has a general ability and, for each pattern, an offset from it. Both are beliefs with a
variance, so they move far on the first few answers and then settle, as in Glicko's rating.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from itembank.difficulty import level_difficulty

TARGET = 0.775  # the chance of success that new items aim at
GUESS = 0.25
STARTING_VARIANCE = 1.0  # of general ability

_GENERAL_DRIFT, _SKILL_DRIFT = 0.005, 0.05  # variance gained at each answer: people change
_LEARNT = 0.03  # logits gained on a pattern from one answer with its feedback
_ITEM_VARIANCE = 0.8  # of real difficulties round their starting values


class Belief(NamedTuple):
    mean: float
    variance: float


NEW_SKILL = Belief(0, 0.5)


def chance(ability: float, difficulty: float, guess: float = GUESS) -> float:
    return guess + (1 - guess) / (1 + math.exp(difficulty - ability))


def suitable_difficulty(ability: float) -> float:
    return ability - math.log((TARGET - GUESS) / (1 - TARGET))


def starting_ability(level: int) -> Belief:
    """That of somebody for whom the items of this level are just right."""
    return Belief(level_difficulty(level) - suitable_difficulty(0), STARTING_VARIANCE)


def updated(
    general: Belief, skill: Belief, difficulty: float, is_right: bool, guess: float
) -> tuple[Belief, Belief]:
    surprise, information = _evidence(general.mean + skill.mean, difficulty, is_right, guess)
    damping = 1 + information * (general.variance + skill.variance)

    def moved(belief: Belief, gain: float, drift: float) -> Belief:
        mean, variance = belief
        return Belief(
            mean + variance * surprise / damping + gain,
            variance - variance**2 * information / damping + drift,
        )

    return moved(general, 0, _GENERAL_DRIFT), moved(skill, _LEARNT, _SKILL_DRIFT)


def calibrated(start: float, answers: Sequence[tuple[float, bool, float]]) -> float:
    """An item's likeliest difficulty, given each answer's (ability, result, chance of a guess)."""
    difficulty = start
    for _ in range(6):
        slope, curvature = (start - difficulty) / _ITEM_VARIANCE, 1 / _ITEM_VARIANCE
        for ability, is_right, guess in answers:
            surprise, information = _evidence(ability, difficulty, is_right, guess)
            slope, curvature = slope - surprise, curvature + information
        difficulty += max(-1, min(1, slope / curvature))
    return difficulty


def _evidence(
    ability: float, difficulty: float, is_right: bool, guess: float
) -> tuple[float, float]:
    """The slope of the answer's log-likelihood in ability, and its Fisher information."""
    knows, succeeds = chance(ability, difficulty, 0), chance(ability, difficulty, guess)
    weight = knows / succeeds  # a right answer may have been a guess
    return weight * (is_right - succeeds), weight**2 * succeeds * (1 - succeeds)
