"""One ranker for all sources: would a teacher offer this word, and is it close to the key?"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from generation.language.masked_lm import Matrix
from generation.logistic import probability
from generation.vocabulary.features import Columns
from generation.vocabulary.lexicon import Table
from generation.vocabulary.predictions import Rows


@dataclass(frozen=True)
class Network:
    """With one hidden layer. A linear model ranks no better than the language model alone."""

    names: list[str]
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Network:
        arrays = {
            name: np.array(each, np.float32) for name, each in stored.items() if name != "names"
        }
        return cls(stored["names"], **arrays)

    def probabilities(self, features: Columns) -> Matrix:
        inputs = np.stack([features[name] for name in self.names], axis=1)
        log_odds = np.maximum(0, inputs @ self.hidden + self.hidden_bias) @ self.output
        return np.asarray(probability(log_odds + self.output_bias))


@dataclass(frozen=True)
class Ranker:
    appeal: Network
    closeness: Network
    uses: Mapping[str, Mapping[str, int]]  # by part of speech and lemma


def uses_of(uses: Mapping[str, Mapping[str, int]], table: Table, rows: Rows) -> Matrix:
    return np.array(
        [uses[table.pos].get(table.lemmas[row], 0) for row in rows.tolist()], np.float32
    )


@cache
def load_ranker(path: Path) -> Ranker:
    stored = json.loads(path.read_text(encoding="utf-8"))
    return Ranker(Network.of(stored["appeal"]), Network.of(stored["closeness"]), stored["uses"])
