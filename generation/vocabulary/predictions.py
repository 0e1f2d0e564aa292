"""The masked language model's view of every word that could stand in a gap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from generation.language.masked_lm import MaskedLM, Matrix
from generation.language.wordnet import WordNet
from generation.vocabulary.gaps import WordGap
from generation.vocabulary.lexicon import Table, table_of

Rows = NDArray[np.intp]

_EXPECTED = 30  # the words that stand for what the gap calls for


@dataclass(frozen=True)
class Prediction:
    """Each array has a row for each lemma of the table."""

    gap: WordGap
    table: Table
    scores: Matrix  # log probabilities in the gap; NaN for a word of several tokens
    key_score: float
    likeness: Matrix  # of its vector to the key's

    @property
    def forms(self) -> tuple[str, ...]:
        return self.table.forms(self.gap.tag)

    @cached_property
    def probabilities(self) -> Matrix:
        """Of the words other than the key."""
        found = np.exp(np.nan_to_num(self.scores, nan=-np.inf))
        if (row := self.table.rows.get(self.gap.lemma)) is not None:
            found[row] = 0
        return np.asarray(found)

    @cached_property
    def expected(self) -> Rows:
        return np.argsort(-self.probabilities)[:_EXPECTED]

    @property
    def pull(self) -> float:
        """How much of the gap's probability goes to the key, or to words much like it."""
        alike = self.probabilities @ np.clip(4 * self.likeness - 1, 0, 1)
        return math.exp(self.key_score) + float(alike)

    def nearness(self, rows: Rows) -> Matrix:
        """To the words that the gap calls for. A rare word near them may fit as well as they do."""
        vectors, expected = self.table.vectors, self.expected
        near = np.exp(8 * vectors[rows] @ vectors[expected].T) * (rows[:, None] != expected)
        return np.asarray(np.log(near @ self.probabilities[expected] + 1e-6))


def predict(gaps: Sequence[WordGap], model: MaskedLM, wordnet: WordNet) -> list[Prediction]:
    if not gaps:
        return []
    tables = [table_of(gap.pos, wordnet, model) for gap in gaps]
    slots = [gap.slot for gap in gaps]
    forms = [table.forms(gap.tag) for gap, table in zip(gaps, tables, strict=True)]
    scores = model.log_probabilities(slots, forms)
    key_scores = [
        its_scores[its_forms.index(gap.key)] if gap.key in its_forms else np.nan
        for gap, its_forms, its_scores in zip(gaps, forms, scores, strict=True)
    ]
    rare = np.flatnonzero(np.isnan(key_scores))
    for index, score in zip(rare, model.spelt_out([slots[i] for i in rare]), strict=True):
        key_scores[index] = score
    keys = model.embeddings([gap.lemma for gap in gaps])
    return [
        Prediction(gap, table, its_scores, float(key_score), table.vectors @ key)
        for gap, table, its_scores, key_score, key in zip(
            gaps, tables, scores, key_scores, keys, strict=True
        )
    ]
