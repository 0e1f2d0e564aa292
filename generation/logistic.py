"""Logistic models over named features, which may take a closer look through a language model."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from generation.language.masked_lm import Matrix

type Features = Mapping[str, float]


@dataclass(frozen=True)
class Calibration:
    glance: Features
    closer: Features
    states: Matrix  # weights for the model's states, in the closer look
    signature: str  # of the language model that those states belong to

    @classmethod
    def load(cls, path: Path) -> Calibration:
        return cls.of(json.loads(path.read_text(encoding="utf-8")))

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Calibration:
        states = np.array(stored["states"], np.float32)
        return cls(stored["glance"], stored["closer"], states, stored["signature"])

    def predict(self, features: Features, state: Matrix | None = None) -> float:
        """At a glance, unless it is given the model's state."""
        if state is None:
            return float(probability(weigh(features, self.glance)))
        return float(probability(weigh(features, self.closer) + state @ self.states))


def weigh(features: Mapping[str, Any], weights: Features) -> Any:
    """The log odds. A feature is a number, or an array with one for each case."""
    return sum(weights.get(name, 0) * value for name, value in features.items())


def probability(log_odds: Any) -> Any:
    return 1 / (1 + np.exp(np.minimum(50, -log_odds)))
