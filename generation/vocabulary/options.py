"""Choose a gap's wrong options: the closest in meaning of those that the veto lets through."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple, Protocol

import numpy as np

from generation import veto
from generation.drafts import Candidate
from generation.language.masked_lm import MaskedLM, Matrix
from generation.language.wordnet import Relation, WordNet
from generation.logistic import Calibration
from generation.vocabulary.candidates import POOL, Candidates
from generation.vocabulary.confusables import Confusables
from generation.vocabulary.features import cases_of, ranking_features
from generation.vocabulary.forms import roots
from generation.vocabulary.predictions import Prediction, Rows
from generation.vocabulary.ranking import Ranker, uses_of
from generation.vocabulary.round_trip import RoundTrip
from generation.vocabulary.source_names import Source
from generation.vocabulary.sources import Evidence, gather
from itembank.content import DISTRACTORS

MOST_RISK = 0.01  # of one option being right too

_COST_OF_RISK = 15
# People find that such a word fits more often than the veto expects.
_OVERLAPPING, _COST_OF_OVERLAP = (Relation.SYNONYM, Relation.SIMILAR, Relation.BROADER), 0.25


class Choice(NamedTuple):
    pool: list[Candidate]  # the likeliest to be a teacher's option first
    safe: list[Candidate]  # the best to offer first
    closeness: float  # of those that will be offered, from 0 to 1
    openness: float = 0  # the share of the likely options that would be right too


class Chooser(Protocol):
    def choose(self, predictions: Sequence[Prediction]) -> list[Choice]: ...


@dataclass(frozen=True)
class WordChooser:
    model: MaskedLM
    wordnet: WordNet
    confusables: Confusables
    trips: Sequence[RoundTrip]
    sources: Collection[Source]
    ranker: Ranker
    calibration: Calibration

    def choose(self, predictions: Sequence[Prediction]) -> list[Choice]:
        return self.choose_among(self.candidates(predictions))

    def choose_among(self, by_gap: Sequence[Candidates]) -> list[Choice]:
        judged = self._risks([(each.evidence, each.rows[each.finalists]) for each in by_gap])
        return list(map(self._choice, by_gap, judged, strict=True))

    def candidates(self, predictions: Sequence[Prediction]) -> list[Candidates]:
        return [
            self._candidates(evidence)
            for evidence in gather(predictions, self.wordnet, self.confusables, self.trips)
        ]

    def judge(
        self, predictions: Sequence[Prediction], words: Sequence[Sequence[str]]
    ) -> list[dict[str, float]]:
        """The risk of each of a gap's words that is known, and in the key's form."""
        known = [
            {word: each.forms.index(word.lower()) for word in its if word.lower() in each.forms}
            for each, its in zip(predictions, words, strict=True)
        ]
        evidence = gather(predictions, self.wordnet, self.confusables)
        rows = (np.array([*each.values()], np.intp) for each in known)
        risks = self._risks(list(zip(evidence, rows, strict=True)))
        return [dict(zip(*each, strict=True)) for each in zip(known, risks, strict=True)]

    def _risks(self, asked: Sequence[tuple[Evidence, Rows]]) -> list[list[float]]:
        """The veto's last word on these rows of each gap."""
        return veto.risks(cases_of(asked, self.model), self.model, self.calibration)

    def _candidates(self, evidence: Evidence) -> Candidates:
        proposed = evidence.proposals(self.sources)
        rows = np.fromiter(proposed, np.intp)
        uses = uses_of(self.ranker.uses, evidence.prediction.table, rows)
        features = ranking_features(evidence, rows, uses)
        return Candidates(
            evidence,
            proposed,
            rows,
            self.ranker.appeal.probabilities(features),
            self.ranker.closeness.probabilities(features),
            veto.glance(features, self.calibration),
        )

    def _choice(self, candidates: Candidates, judged: list[float]) -> Choice:
        evidence, forms, risks = candidates.evidence, candidates.forms, candidates.risks.copy()
        risks[candidates.finalists] = judged
        # A source that is chosen alone is a baseline, and keeps its own order.
        first, *others = self.sources
        order = candidates.appeal if others else evidence.strengths(first)[candidates.rows]
        safe = _best_safe(candidates, risks)
        pool = _distinct([*safe, *np.argsort(-order).tolist()], forms, POOL)
        shares = candidates.appeal / (candidates.appeal.sum() or 1)

        def candidate(index: int) -> Candidate:
            row, risk = int(candidates.rows[index]), float(risks[index])
            found = {each.value: evidence.describe(row, each) for each in candidates.proposed[row]}
            text = evidence.prediction.gap.slot.with_word(forms[index]).word
            return Candidate(text, float(shares[index]), risk, risk > MOST_RISK, found)

        made = {index: candidate(index) for index in sorted(pool, key=lambda i: -order[i])}
        closeness = fmean(candidates.closeness[safe[:DISTRACTORS]]) if safe else 0
        return Choice(
            list(made.values()), [made[index] for index in safe], closeness, candidates.openness
        )


def _best_safe(candidates: Candidates, risks: Matrix) -> list[int]:
    relations = candidates.evidence.relations
    overlaps = [relations.get(row) in _OVERLAPPING for row in candidates.rows.tolist()]
    gain = candidates.worth() - _COST_OF_RISK * risks - _COST_OF_OVERLAP * np.array(overlaps)
    safe = [index for index in candidates.finalists if risks[index] <= MOST_RISK]
    return _distinct(sorted(safe, key=lambda index: -gain[index]), candidates.forms, len(safe))


def _distinct(indexes: Sequence[int], forms: Sequence[str], most: int) -> list[int]:
    """Without any that is a form or a spelling of an earlier one."""
    kept: list[int] = []
    taken: set[str] = set()
    for index in indexes:
        if len(kept) < most and taken.isdisjoint(its_roots := roots(forms[index])):
            kept.append(index)
            taken |= its_roots
    return kept
