"""The measures of a candidate that the ranker and the veto weigh."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from generation import veto
from generation.language.levels import general_level
from generation.language.masked_lm import MaskedLM, Matrix
from generation.language.wordnet import Relation
from generation.vocabulary.forms import zipf
from generation.vocabulary.predictions import Rows
from generation.vocabulary.sources import Evidence

type Columns = dict[str, Matrix]  # each has a value for every candidate

_UNREAD = -16  # the score of a word of several tokens, until it is spelt out


def veto_features(evidence: Evidence, rows: Rows, scores: Matrix | None = None) -> Columns:
    """None comes from translation, so an option is as safe whichever pivots could be had."""
    prediction, gap = evidence.prediction, evidence.prediction.gap
    scores = np.nan_to_num(prediction.scores[rows], nan=_UNREAD) if scores is None else scores
    ordered = np.sort(np.nan_to_num(prediction.scores, nan=-np.inf))
    relations = [evidence.relations.get(row) for row in rows.tolist()]
    return _columns(
        len(rows),
        {
            "constant": 1,
            "score": scores,
            "rank": np.log1p(len(ordered) - np.searchsorted(ordered, scores)),
            "several tokens": np.isnan(prediction.scores[rows]),
            "key's score": prediction.key_score,
            "others' share": math.log(prediction.probabilities.sum() + 1e-4),
            "twentieth score": max(_UNREAD, ordered[-20]),
            "likeness": prediction.likeness[rows],
            "nearness": prediction.nearness(rows),
            "confusable": evidence.groups[rows] > 0,
            "zipf": prediction.table.zipfs[rows],
            "form's zipf": [zipf(prediction.forms[row]) for row in rows.tolist()],
            "key's zipf": zipf(gap.key),
            "length": math.log(gap.sentence.word_count),
            **{each.value: [how == each for how in relations] for each in Relation},
            **{pos: gap.pos == pos for pos in ("NOUN", "VERB", "ADJ")},
        },
    )


def ranking_features(evidence: Evidence, rows: Rows, uses: Matrix) -> Columns:
    """`uses` says how often each is a key or an option in the items that the ranker learnt from."""
    prediction, table, key = (
        evidence.prediction,
        evidence.prediction.table,
        evidence.prediction.gap.lemma,
    )
    weights = np.sqrt(prediction.probabilities[prediction.expected])
    centre = weights @ table.vectors[prediction.expected]
    lemmas = [table.lemmas[row] for row in rows.tolist()]
    likeness = prediction.likeness
    return veto_features(evidence, rows) | _columns(
        len(rows),
        {
            "uses": np.log1p(uses),
            "was translated": bool(evidence.translated),
            "round trip": np.log1p(evidence.round_trip[rows] * 1e5),
            "likeness rank": np.log1p(np.searchsorted(np.sort(-likeness), -likeness[rows])),
            "in the field": table.vectors[rows] @ centre / (np.linalg.norm(centre) + 1e-9),
            "groups": evidence.groups[rows],
            "key has groups": evidence.groups.any(),
            "spelling": evidence.spelling[rows],
            "same start": [(lemma[0] == key[0]) + (lemma[:3] == key[:3]) for lemma in lemmas],
            "same end": [(lemma[-2:] == key[-2:]) + (lemma[-3:] == key[-3:]) for lemma in lemmas],
            "letters apart": [min(6, abs(len(lemma) - len(key))) for lemma in lemmas],
            "level": table.levels[rows],
            "levels above": table.levels[rows] - general_level(key),
            "zipfs apart": abs(table.zipfs[rows] - zipf(key)),
            "share as its part of speech": table.shares[rows],
        },
    )


def cases_of(asked: Sequence[tuple[Evidence, Rows]], model: MaskedLM) -> list[list[veto.Case]]:
    """Words of several tokens are spelt out now, since there are few enough."""
    slots = [
        [each.prediction.gap.slot.with_word(each.prediction.forms[row]) for row in rows.tolist()]
        for each, rows in asked
    ]
    scores = [each.prediction.scores[rows] for each, rows in asked]
    unread = [(n, i) for n, each in enumerate(scores) for i in np.flatnonzero(np.isnan(each))]
    for (n, i), score in zip(
        unread, model.spelt_out([slots[n][i] for n, i in unread]), strict=True
    ):
        scores[n][i] = score
    features = [veto_features(*each, its) for each, its in zip(asked, scores, strict=True)]
    return [
        [veto.Case(slot, _one_row(its_features, index)) for index, slot in enumerate(its_slots)]
        for its_slots, its_features in zip(slots, features, strict=True)
    ]


def _one_row(columns: Columns, index: int) -> dict[str, float]:
    return {name: float(values[index]) for name, values in columns.items()}


def _columns(size: int, values: Mapping[str, ArrayLike]) -> Columns:
    return {
        name: np.broadcast_to(np.asarray(value, np.float32), size) for name, value in values.items()
    }
