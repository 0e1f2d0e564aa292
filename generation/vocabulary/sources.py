"""Where a gap's candidates come from, and what each source says of a word."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from rapidfuzz import distance, process

from generation.language.masked_lm import Matrix
from generation.language.wordnet import Relation, WordNet
from generation.vocabulary.confusables import Confusables
from generation.vocabulary.forms import roots, suits_article
from generation.vocabulary.lexicon import Table
from generation.vocabulary.predictions import Prediction, Rows
from generation.vocabulary.round_trip import RoundTrip, Substitutes
from generation.vocabulary.source_names import Source

_PROPOSED = {
    Source.ROUND_TRIP: 150,
    Source.MASKED_LM: 350,
    Source.VECTORS: 150,
    Source.CONFUSABLES: 40,
    Source.WORDNET: 60,
    Source.SPELLING: 15,
    Source.UNLIKELY: 10,  # the last resort, where nearly anything would fit
}
_NEAREST_FIRST = list(Relation)


@dataclass(frozen=True)
class Evidence:
    """Each array has a row for each lemma of the prediction's table."""

    prediction: Prediction
    relations: Mapping[int, Relation]
    groups: Matrix  # of confusable words, that it shares with the key
    translated: Mapping[RoundTrip, Mapping[int, float]]

    @cached_property
    def round_trip(self) -> Matrix:
        """The mean probability over the pivots."""
        found = np.zeros(len(self.groups), np.float32)
        for by_row in self.translated.values():
            found[list(by_row)] += list(by_row.values())
        found /= max(1, len(self.translated))
        return found

    @cached_property
    def spelling(self) -> Matrix:
        key, lemmas = [self.prediction.gap.lemma], self.prediction.table.lemmas
        return np.asarray(
            process.cdist(key, lemmas, scorer=distance.Indel.normalized_similarity)[0]
        )

    def strengths(self, source: Source) -> Matrix:
        """Above zero for the words that the source would propose."""
        match source:
            case Source.ROUND_TRIP:
                return self.round_trip
            case Source.MASKED_LM:
                return self.prediction.probabilities
            case Source.VECTORS:
                return self.prediction.likeness
            case Source.CONFUSABLES:
                return self.groups
            case Source.SPELLING:
                return self.spelling * (self.spelling > 0.65)
            case Source.UNLIKELY:
                return np.nan_to_num(-self.prediction.scores * (self.prediction.table.zipfs > 4.3))
            case Source.WORDNET:
                found = np.zeros_like(self.groups)
                for row, relation in self.relations.items():
                    steps = _NEAREST_FIRST.index(relation)
                    found[row] = self.prediction.table.zipfs[row] - 0.3 * steps
                return found

    def proposals(self, sources: Collection[Source]) -> dict[int, list[Source]]:
        """The words that look right in the gap, each with the sources that propose it."""
        found: dict[int, list[Source]] = {}
        for source in (each for each in Source if each in sources):
            strengths = self.strengths(source)
            rows: Rows = np.flatnonzero(strengths > 0)
            for row in rows[np.argsort(-strengths[rows])[: _PROPOSED[source]]].tolist():
                found.setdefault(row, []).append(source)
        gap, forms = self.prediction.gap, self.prediction.forms
        before = gap.slot.before
        taken = {root for token in gap.sentence.tokens for root in roots(token.text)}
        for row, relation in self.relations.items():  # a spelling that no rule foresaw
            if relation == Relation.SYNONYM and self._is_respelling(row):
                found.pop(row, None)
        return {
            row: its_sources
            for row, its_sources in found.items()
            if (form := forms[row])
            and taken.isdisjoint(roots(form))
            and suits_article(form, before)
        }

    def _is_respelling(self, row: int) -> bool:
        key, word = self.prediction.gap.lemma, self.prediction.table.lemmas[row]
        return key[0] == word[0] and distance.OSA.distance(key, word) <= len(key) // 6

    def describe(self, row: int, source: Source) -> dict[str, Any]:
        if source == Source.ROUND_TRIP:
            by_trip = self.translated.items()
            return trip_evidence({trip: each[row] for trip, each in by_trip if row in each})
        if source == Source.WORDNET:
            return {"relation": self.relations[row].value}
        return {"strength": float(f"{self.strengths(source)[row]:.2g}")}


def gather(
    predictions: Sequence[Prediction],
    wordnet: WordNet,
    confusables: Confusables,
    trips: Sequence[RoundTrip] = (),
) -> list[Evidence]:
    slots = [prediction.gap.slot for prediction in predictions]
    translated = {trip: trip.substitutes(slots) for trip in trips if slots}
    found = []
    for index, prediction in enumerate(predictions):
        gap, table = prediction.gap, prediction.table
        relatives = wordnet.relatives(gap.lemma, gap.pos)
        groups = np.zeros(len(table.lemmas), np.float32)
        for word, count in confusables.get((gap.pos, gap.lemma), {}).items():
            if word in table.rows:
                groups[table.rows[word]] = count
        found.append(
            Evidence(
                prediction,
                {table.rows[word]: how for word, how in relatives.items() if word in table.rows},
                groups,
                {
                    trip: _by_row(each[index], table)
                    for trip, each in translated.items()
                    if each[index]
                },
            )
        )
    return found


def trip_evidence(probabilities: Mapping[RoundTrip, float]) -> dict[str, Any]:
    return {
        "pivots": {
            trip.pivot: {"model": trip.model, "probability": float(f"{probability:.2g}")}
            for trip, probability in probabilities.items()
        }
    }


def _by_row(substitutes: Substitutes, table: Table) -> dict[int, float]:
    """Any form of a word counts for it, since it will be inflected as the key is."""
    found: dict[int, float] = {}
    for word, probability in substitutes.items():
        if (row := table.rows.get(table.lemma_of(word))) is not None:
            found[row] = found.get(row, 0) + probability
    return found
