"""A gap's candidates as the ranker and the veto see them at a glance, and which deserve more."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from generation.language.levels import general_level
from generation.language.masked_lm import Matrix
from generation.vocabulary.forms import zipf
from generation.vocabulary.predictions import Rows
from generation.vocabulary.source_names import Source
from generation.vocabulary.sources import Evidence
from itembank.content import DISTRACTORS, Level

POOL = 100
_FINALISTS = 12  # only these get the veto's closer look, and only they can be offered
_HOPELESS = 0.25  # a risk that a closer look hardly ever clears
_EVEN_ODDS = 0.03  # the risk, at a glance, of an option that passes the closer look half the time


@dataclass(frozen=True)
class Candidates:
    """Each array has a value for each of `rows`."""

    evidence: Evidence
    proposed: dict[int, list[Source]]
    rows: Rows
    appeal: Matrix
    closeness: Matrix
    risks: Matrix

    @cached_property
    def forms(self) -> list[str]:
        return [self.evidence.prediction.forms[row] for row in self.rows.tolist()]

    def worth(self) -> Matrix:
        """To a learner, a word that is close in meaning tempts most; a likely one, a little."""
        return np.asarray(self.closeness + 0.15 * np.sqrt(self.appeal))

    @cached_property
    def finalists(self) -> list[int]:
        """The most promising, and the very safest in case all of those fail."""
        best = np.argsort(-self._prospects)[:_FINALISTS]
        safest = np.argsort(np.where(self._able, self.risks, np.inf))[:DISTRACTORS]
        return [
            index
            for index in dict.fromkeys([*best.tolist(), *safest.tolist()])
            if self._able[index]
        ]

    @cached_property
    def openness(self) -> float:
        return (
            float(self.risks[np.argsort(-self.appeal)[: POOL // 2]].mean()) if self.proposed else 0
        )

    def promise(self) -> float:
        """A guess at `Choice.closeness`, before the closer look."""
        return float(self._prospects[self.finalists[:DISTRACTORS]].sum()) / DISTRACTORS

    @cached_property
    def _able(self) -> NDArray[np.bool_]:
        """Near the key's level, and not a rare use of an easy word, as "hungering" is."""
        prediction = self.evidence.prediction
        gap, zipfs = prediction.gap, prediction.table.zipfs[self.rows]
        hardest = max(general_level(gap.lemma) + 1, Level.B1) + (zipfs >= 4)
        in_this_form = np.array([zipf(form) for form in self.forms])
        return np.asarray(
            (prediction.table.levels[self.rows] <= hardest)
            & (zipfs >= min(3.4, zipf(gap.lemma) - 0.5))
            & (in_this_form >= min(3.0, zipf(gap.key) - 0.5))
            & (self.risks < _HOPELESS)
        )

    @cached_property
    def _prospects(self) -> Matrix:
        chance = 1 / (1 + (self.risks / _EVEN_ODDS) ** 2)
        return np.where(self._able, self.worth() * chance, -1)
