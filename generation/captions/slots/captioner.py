"""Suggest the explanations of the most similar mistakes, refilled for this one."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from generation.captions.examples import (
    MOST_SUGGESTIONS,
    Example,
    Suggestion,
    explained_slips,
    require,
)
from generation.captions.slots.alignment import LetterAligner
from generation.captions.slots.features import Changes, features_of
from generation.captions.slots.forest import Forest
from generation.captions.slots.likeness import Likeness
from generation.captions.slots.roles import cut, roles_of
from generation.captions.slots.wordings import Wording, wordings_of

FEWEST_EXAMPLES = 5

_SURE_ENOUGH, _LEAST = 0.2, 0.02  # the confidence needed of the first suggestion, and of the rest
_STRANGER = 0.5  # the votes shared among all examples, since a small bank grows a poor forest
_MOST_EXCESS = 30  # characters; an answer so much longer than its key is no attempt at it
_NEIGHBOURS = 100
_FAR = 5.0  # a distance at which mistakes are unrelated, even in a bank where all are alike


class SlotCaptioner:
    """Made from the examples whenever it is needed. Nothing of it is stored."""

    def __init__(self, examples: Iterable[Example]) -> None:
        explained = explained_slips(examples)
        require(len(explained), FEWEST_EXAMPLES)
        self._aligner = LetterAligner(explained)
        placed = [(slip, self._aligner.source_of(slip)) for slip, _ in explained]
        self._changes = Changes(placed)
        items = [(slip.prompt, slip.parts) for slip, _ in explained]
        cuts = [
            cut(explanation, roles_of(slip, source))
            for (slip, source), (_, explanation) in zip(placed, explained, strict=True)
        ]
        self._wordings = wordings_of(cuts, items)
        rows = [features_of(slip, source, self._changes) for slip, source in placed]
        self._likeness = Likeness(rows, self._wordings, items)
        self._forest = Forest(rows, [" ".join(each.literals) for each in self._wordings])

    def suggest(self, example: Example) -> list[Suggestion]:
        if not (slip := example.slip()) or len(slip.typed) > len(slip.key) + _MOST_EXCESS:
            return []
        source = self._aligner.source_of(slip)
        roles, features = roles_of(slip, source), features_of(slip, source, self._changes)
        offers = []
        for wording, votes, closeness in self._candidates(features):
            if filled := wording.filled(roles):
                offers.append(
                    _Offer(filled.text, votes * filled.trust**2, filled.trust * closeness)
                )
        return _best_of(offers)

    def _candidates(self, features: Mapping[str, Hashable]) -> list[tuple[Wording, float, float]]:
        """With its examples' votes, and its nearest one's closeness: 0 for an average example."""
        distances = self._likeness.distances(features)
        closeness = 1 - distances / max(distances.mean(), _FAR)
        votes = (self._forest.kinship(features) + _STRANGER / len(distances)) / np.exp(
            distances / 2
        )
        rows: defaultdict[Wording, list[int]] = defaultdict(list)
        for row in np.argsort(-votes, kind="stable")[:_NEIGHBOURS]:
            rows[self._wordings[row]].append(row)
        return [(w, float(votes[r].sum()), float(closeness[r].max())) for w, r in rows.items()]


class _Offer(NamedTuple):
    text: str
    votes: float
    fit: float


def _best_of(offers: Sequence[_Offer]) -> list[Suggestion]:
    """Confidence is how well a wording fits, less for one that has fewer votes than another."""
    most = max((offer.votes for offer in offers), default=0.0)
    confidences: dict[str, float] = {}
    for text, votes, fit in offers:
        confidences[text] = max(confidences.get(text, 0.0), fit * votes / most)
    if max(confidences.values(), default=0.0) < _SURE_ENOUGH:
        return []
    ranked = sorted(confidences.items(), key=lambda each: -each[1])[:MOST_SUGGESTIONS]
    return [Suggestion(text, confidence) for text, confidence in ranked if confidence >= _LEAST]
