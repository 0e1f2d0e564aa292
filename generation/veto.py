"""How likely is it that a "wrong" option is a second right answer?

A logistic model judges each option from the masked language model's view of the gap, and from
whatever else the item's kind knows. Most options are then clearly right or clearly wrong. For
the rest it takes a closer look: it reads the sentence with the option in place, and weighs the
language model's inner state there, which shows whether the word jars with what follows.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from generation.language.masked_lm import MaskedLM, Matrix, Slot
from generation.logistic import Calibration, Features, probability, weigh

UNSURE = (0.003, 0.6)  # the risks between which a closer look is worth its time
LAYER = 6


@dataclass(frozen=True)
class Case:
    slot: Slot  # with the option in the key's place
    features: Features


def gap_features(log_probabilities: Mapping[str, float], key: str) -> dict[str, dict[str, float]]:
    """For each word that the model scored in one gap, what its score says of it."""
    scores = {word: score for word, score in log_probabilities.items() if not math.isnan(score)}
    if key not in scores:
        return {}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    of_gap = {
        "constant": 1,
        "key's score": scores[key],
        "key's doubt": math.log(1.001 - math.exp(scores[key])),
        "entropy": math.log(0.001 - sum(score * math.exp(score) for score in scores.values())),
        "median score": scores[ranked[len(ranked) // 2]],
    }
    return {
        word: of_gap | {"score": scores[word], "rank": math.log1p(rank)}
        for rank, word in enumerate(ranked)
    }


def glance(columns: Mapping[str, Matrix], calibration: Calibration) -> Matrix:
    """For many options at once, with no closer look. Each column has a value for each."""
    return np.asarray(probability(weigh(columns, calibration.glance)))


def risks(
    by_gap: Sequence[Collection[Case]], model: MaskedLM, calibration: Calibration
) -> list[list[float]]:
    """Of each gap's cases. The closer looks of all the gaps are one batch for the model."""
    cases = [case for each in by_gap for case in each]
    found = [calibration.predict(case.features) for case in cases]
    unsure = [index for index, risk in enumerate(found) if UNSURE[0] < risk < UNSURE[1]]
    if unsure and model.signature == calibration.signature:
        states = model.states([cases[index].slot for index in unsure], LAYER)
        for index, state in zip(unsure, states, strict=True):
            found[index] = calibration.predict(cases[index].features, state)
    in_order = iter(found)
    return [list(islice(in_order, len(each))) for each in by_gap]
