"""Fit the veto, the logistic rankers and the small networks of the vocabulary ranker."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from generation import veto
from generation.language.masked_lm import MaskedLM, Matrix
from generation.logistic import Features
from training.files import write_json

Labels = NDArray[np.bool_]

_NETWORKS = 4


class Freedom(NamedTuple):
    """How large weights may grow, beside those of yes-or-no features. The states are many."""

    measures: float
    states: float


_OF_THE_VETO = Freedom(1, 0.03)


class Look(NamedTuple):
    """Labelled cases, as a logistic model sees them."""

    features: Sequence[Features]
    labels: Labels
    states: Matrix | None = None


def write_veto(cases: Sequence[veto.Case], fits: Labels, model: MaskedLM, path: Path) -> None:
    glance = Look([case.features for case in cases], fits)
    *_, risks = _fit(glance, _OF_THE_VETO)
    unsure = np.flatnonzero((veto.UNSURE[0] < risks) & (risks < veto.UNSURE[1]))
    doubted = [cases[index] for index in unsure.tolist()]
    states = model.states([case.slot for case in doubted], veto.LAYER)
    closer = Look([case.features for case in doubted], fits[unsure], states)
    stored = fit_calibration(glance, closer, model.signature, _OF_THE_VETO)
    write_json(path, stored)
    print(f"{len(cases)} options, {fits.sum()} right, {len(unsure)} unsure")


def fit_calibration(glance: Look, closer: Look, signature: str, freedom: Freedom) -> dict[str, Any]:
    """The fields of a `logistic.Calibration`."""
    at_a_glance, *_ = _fit(glance, freedom)
    named, of_states, _ = _fit(closer, freedom)
    return {"signature": signature, "glance": at_a_glance, "closer": named, "states": of_states}


def fit_network(columns: dict[str, Matrix], labels: Labels, units: int) -> dict[str, Any]:
    """The fields of a `ranking.Network`: the mean of several, with their scaling folded in."""
    inputs = np.stack(list(columns.values()), axis=1)
    mean, scale = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.1)
    settings = {"alpha": 0.02, "batch_size": 512, "learning_rate_init": 0.002, "max_iter": 12}
    with warnings.catch_warnings(action="ignore"):  # stopping early is what keeps them general
        models = [
            MLPClassifier([units], random_state=seed, **settings).fit(
                (inputs - mean) / scale, labels
            )
            for seed in range(_NETWORKS)
        ]
    hidden = np.hstack([each.coefs_[0] for each in models]) / scale[:, None]
    arrays = {
        "hidden": hidden,
        "hidden_bias": np.hstack([each.intercepts_[0] for each in models]) - mean @ hidden,
        "output": np.hstack([each.coefs_[1][:, 0] for each in models]) / _NETWORKS,
        "output_bias": np.mean([each.intercepts_[1] for each in models], axis=0),
    }
    rounded = {name: array.astype(float).round(4).tolist() for name, array in arrays.items()}
    return {"names": list(columns), **rounded}


def _fit(look: Look, freedom: Freedom) -> tuple[dict[str, float], list[float], NDArray[np.float64]]:
    """Weights for the named features and for the states, and the risk that they give each case."""
    vectoriser = DictVectorizer(sparse=False, dtype=np.float32)
    named = vectoriser.fit_transform(look.features)
    states = named[:, :0] if look.states is None else look.states
    is_measure = ~np.isin(named, (0, 1)).all(axis=0)
    scale = np.r_[
        np.where(is_measure, named.std(axis=0) / freedom.measures, 1),
        states.std(axis=0) / freedom.states,
    ]
    inputs = np.c_[named, states]
    mean = inputs.mean(axis=0)
    inputs = (inputs - mean) / scale
    model = LogisticRegression(C=0.5, max_iter=1000).fit(inputs, look.labels)
    weights = model.coef_[0] / scale
    by_name = dict(zip(vectoriser.feature_names_, weights, strict=False))
    by_name["constant"] = model.intercept_[0] - weights @ mean
    return (
        {name: round(float(weight), 4) for name, weight in by_name.items()},
        [round(float(weight), 5) for weight in weights[named.shape[1] :]],
        model.predict_proba(inputs)[:, 1],
    )
