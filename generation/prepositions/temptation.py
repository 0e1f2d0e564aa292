"""If a learner gets this gap wrong, which preposition will it be?

The estimate starts from what is known of the key alone. Evidence about the head, the object and
the whole triple then moves it in turn, each as far as its counts deserve. So a sparse corpus
still gives options, and a rich one decides them. Counts for a first language come after those
for all learners, and take over in the same way once there are enough.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from generation.corpora.counts import Counts
from generation.corpora.records import ERROR, REVISION
from generation.prepositions.methods import COOCCURRENCE, cooccurrence
from generation.prepositions.phrases import Triple
from itembank.confusions import KNOWN, Confusions
from itembank.content import ANY

ALL_METHODS = frozenset({COOCCURRENCE, ERROR, REVISION, KNOWN})

# The prepositions that learners reach for. The others are keys only.
OFFERED = tuple(
    """
    about above across after against along among around as at before between by during for from
    in into like of off on over since through to under until with within
    """.split()
)

# How many observations it takes to outweigh what was believed before.
_INERTIA = {"key": 200.0, "head": 8.0, "object": 8.0, "triple": 4.0}
_INERTIA_OF_KNOWN = {"key": 15.0, "head": 10.0, "object": 10.0}
_WEIGHT = {ERROR: 1.0, REVISION: 0.5}  # a revision may only be a matter of style
_COOCCURRENCE_POWER = 0.2
_LANGUAGE_MODEL_POWER = 0.2


@dataclass
class Lure:
    share: float = 0  # of the mistakes expected in this gap
    evidence: dict[str, dict[str, Any]] = field(default_factory=dict)  # by method, its narrowest


@dataclass(frozen=True)
class Temptation:
    counts: Counts
    confusions: Confusions
    language: str = ""
    methods: frozenset[str] = ALL_METHODS

    def lures(self, triple: Triple, log_probabilities: Mapping[str, float]) -> dict[str, Lure]:
        """The most tempting first. A word that no method proposes is left out."""
        lures = {word: Lure() for word in OFFERED if word != triple.preposition}
        common = self.counts.uses()
        belief = _shares({word: common[word] + 1 for word in lures})
        for method, language, level, found, inertia in self._observations(triple):
            seen = {word: found[word] for word in lures if found[word]}
            for word, count in seen.items():
                lures[word].evidence[method] = {"level": level, "count": round(count, 1)} | (
                    {} if language == ANY else {"language": language}
                )
            if seen:
                belief = _shares({w: inertia * belief[w] + seen.get(w, 0) for w in lures})
        if COOCCURRENCE in self.methods:
            for word, share in self._cooccurring(triple, lures).items():
                belief[word] *= share**_COOCCURRENCE_POWER
        for word in lures:
            score = log_probabilities.get(word, 0)
            belief[word] *= 0 if math.isnan(score) else math.exp(_LANGUAGE_MODEL_POWER * score)
        for word, share in _shares(belief).items():
            lures[word].share = share
        proposed = [(word, lure) for word, lure in lures.items() if lure.evidence]
        return dict(sorted(proposed, key=lambda each: -each[1].share))

    def _observations(self, triple: Triple) -> Iterator[tuple[str, str, str, Counter[str], float]]:
        head, key, object_ = triple
        levels = {"key": (ANY, ANY), "head": (head, ANY)}
        if object_:
            levels |= {"object": (ANY, object_), "triple": (head, object_)}
        for level, (head, object_) in levels.items():
            for language in filter(None, (ANY, self.language)):
                if KNOWN in self.methods and level in _INERTIA_OF_KNOWN:
                    known = self.confusions.weights(language, head, key, object_)
                    is_first = level == "key" and language == ANY
                    yield KNOWN, language, level, known, 3 if is_first else _INERTIA_OF_KNOWN[level]
                for method in (REVISION, ERROR):
                    if method in self.methods:
                        found = self.counts.slips(method, language, head, key, object_)
                        yield method, language, level, found, _INERTIA[level] / _WEIGHT[method]

    def _cooccurring(self, triple: Triple, lures: dict[str, Lure]) -> dict[str, float]:
        """Where neither word has been seen with it, a preposition's own frequency stands in."""
        published = cooccurrence(triple, self.counts)
        sides = {
            "head": self.counts.uses(head=triple.head),
            "object": self.counts.uses(object=triple.object),
        }
        common = self.counts.uses()
        overall = _shares({word: common[word] + 1 for word in lures})
        for word, lure in lures.items():
            if published[word]:
                level = max(sides, key=lambda side: sides[side][word])
                lure.evidence[COOCCURRENCE] = {"level": level, "count": sides[level][word]}
            elif overall[word] > 0.01:
                lure.evidence[COOCCURRENCE] = {"level": "key", "count": common[word]}
        by_side = [_shares({w: side[w] + 5 * overall[w] for w in lures}) for side in sides.values()]
        return {word: sum(side[word] for side in by_side) / 2 for word in lures}


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {word: weight / total for word, weight in weights.items()}
