"""Fit the preposition veto to the model-labelled gaps in `data/`: `python -m training.veto`."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from clozewise import environment
from generation import veto
from generation.corpora.counts import Counts
from generation.language.masked_lm import Matrix
from generation.prepositions.options import propose
from generation.prepositions.temptation import Temptation
from training.labelled import parse_slots, read_labelled

_OPTIONS_PER_GAP = 14
_STATE_SCALE = 0.03  # the states are many and the labels few, so their weights are held small


def main() -> None:
    shelves = environment.shelves()
    folder, model = shelves.shipped_counts.parent, shelves.masked_lm()
    labelled = list(read_labelled(sorted(Path(__file__).parent.glob("data/gaps-*.tsv"))))
    gaps = parse_slots([each.slot for each in labelled], shelves.parser())
    usable = [(gap, each.also_fit) for gap, each in zip(gaps, labelled, strict=True) if gap]
    temptation = Temptation(Counts([shelves.shipped_counts]), shelves.confusions)
    pools = propose([gap for gap, _ in usable], temptation, model, _OPTIONS_PER_GAP)
    examples = [
        (case, word in also_fit)
        for (_, also_fit), pool in zip(usable, pools, strict=True)
        for word, (_, case) in pool.items()
    ]
    cases, fits = [case for case, _ in examples], np.array([fit for _, fit in examples])

    glance, _, risks = fit(cases, np.zeros((len(cases), 0), np.float32), fits)
    unsure = np.flatnonzero((veto.UNSURE[0] < risks) & (risks < veto.UNSURE[1]))
    doubted = [cases[index] for index in unsure]
    states = model.states([case.slot for case in doubted], veto.LAYER)
    closer, of_states, _ = fit(doubted, states, fits[unsure])

    stored = {"signature": model.signature, "glance": glance, "closer": closer, "states": of_states}
    (folder / "veto.json").write_text(json.dumps(stored) + "\n", encoding="utf-8")
    print(f"{len(usable)} gaps, {len(cases)} options, {fits.sum()} right, {len(unsure)} unsure")


def fit(
    cases: Sequence[veto.Case], states: Matrix, fits: NDArray[np.bool_]
) -> tuple[dict[str, float], list[float], NDArray[np.float64]]:
    """Weights for the named features and for the states, and the risk that they give each case."""
    vectoriser = DictVectorizer(sparse=False, dtype=np.float32)
    named = vectoriser.fit_transform([case.features for case in cases])
    is_measure = ~np.isin(named, (0, 1)).all(axis=0)
    scale = np.r_[np.where(is_measure, named.std(axis=0), 1), states.std(axis=0) / _STATE_SCALE]
    inputs = np.c_[named, states]
    mean = inputs.mean(axis=0)
    inputs = (inputs - mean) / scale
    model = LogisticRegression(C=0.5, max_iter=1000).fit(inputs, fits)
    weights = model.coef_[0] / scale
    by_name = dict(zip(vectoriser.feature_names_, weights, strict=False))
    by_name["constant"] = model.intercept_[0] - weights @ mean
    return (
        {name: round(float(weight), 4) for name, weight in by_name.items()},
        [round(float(weight), 5) for weight in weights[named.shape[1] :]],
        model.predict_proba(inputs)[:, 1],
    )


if __name__ == "__main__":
    main()
