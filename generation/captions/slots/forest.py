"""A forest that predicts an explanation's words. Mistakes that share its leaves are akin.

It finds what one weight for each feature cannot: that the letter before matters for one kind of
mistake, and the accent for another. It also pools wordings that have phrases in common.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from generation.captions.slots.spelling import WORD

_TREES = 100
_SAMPLE = 1000
_MOST_FACTS, _MOST_PHRASES = 400, 500


class Forest:
    def __init__(self, rows: Sequence[Mapping[str, Hashable]], texts: Sequence[str]) -> None:
        """Each example's features, and its explanation without the slots."""
        sample = np.random.default_rng(0).permutation(len(rows))[:_SAMPLE].tolist()
        self._facts = CountVectorizer(analyzer=_facts, max_features=_MOST_FACTS, dtype=np.float32)
        facts = self._facts.fit_transform(rows[n] for n in sample).toarray()
        phrases = TfidfVectorizer(analyzer=_phrases, max_features=_MOST_PHRASES)
        said = phrases.fit_transform(texts[n] for n in sample).toarray()
        forest = ExtraTreesRegressor(
            _TREES, min_samples_leaf=3, max_features=0.3, max_depth=12, random_state=0
        )
        self._trees = [tree.tree_ for tree in forest.fit(facts, said).estimators_]
        self._leaves = self._leaves_of(rows)

    def kinship(self, features: Mapping[str, Hashable]) -> NDArray[np.float64]:
        """With each example. It adds up to one."""
        shares_leaf = self._leaves == self._leaves_of([features])
        kinship: NDArray[np.float64] = shares_leaf @ (1 / shares_leaf.sum(0)) / _TREES
        return kinship

    def _leaves_of(self, rows: Sequence[Mapping[str, Hashable]]) -> NDArray[np.int16]:
        facts = self._facts.transform(rows).toarray()
        return np.stack([tree.apply(facts).astype(np.int16) for tree in self._trees], 1)


def _facts(features: Mapping[str, Hashable]) -> list[str]:
    """Each member of a set is a fact of its own."""
    return [
        f"{name}: {each}"
        for name, value in features.items()
        for each in (sorted(value) if isinstance(value, frozenset) else [value])
    ]


def _phrases(text: str) -> list[str]:
    words = ["<", *WORD.findall(text.lower()), ">"]
    return [*words, *map(" ".join, pairwise(words))]
