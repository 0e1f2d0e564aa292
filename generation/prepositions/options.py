"""Choose a gap's wrong options: the most tempting of those that the veto lets through."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from generation import veto
from generation.corpora.counts import Counts
from generation.drafts import Candidate
from generation.language.masked_lm import MaskedLM
from generation.logistic import Calibration
from generation.prepositions.gaps import PhraseGap
from generation.prepositions.phrases import PREPOSITIONS
from generation.prepositions.temptation import Lure, Temptation

POOL = 9
MOST_RISK = 0.04  # of one option being right too

_WORDS = tuple(sorted(PREPOSITIONS))
type Proposals = dict[str, tuple[Lure, veto.Case]]
type _ByWord = dict[str, dict[str, float]]

# One word in two forms: wherever one is right, somebody will accept the other.
_VARIANTS = [
    {"on", "upon", "onto"},
    {"until", "till"},
    {"to", "toward", "towards"},
    {"in", "inside"},
    {"inside", "within"},
    {"under", "below", "beneath"},
    {"through", "throughout"},
]


@dataclass(frozen=True)
class OptionChooser:
    temptation: Temptation
    model: MaskedLM
    calibration: Calibration

    def pools(self, gaps: Sequence[PhraseGap]) -> list[list[Candidate]]:
        """Each gap's candidates, the most tempting first."""
        return self.vetted(gaps, self.proposals(gaps))

    def proposals(self, gaps: Sequence[PhraseGap]) -> list[Proposals]:
        return list(propose(gaps, self.temptation, self.model, POOL))

    def vetted(
        self, gaps: Sequence[PhraseGap], proposed: Sequence[Proposals]
    ) -> list[list[Candidate]]:
        risks = self._risks(gaps, [{w: case for w, (_, case) in pool.items()} for pool in proposed])
        return [
            [_candidate(gap, word, lure, its_risks[word]) for word, (lure, _) in pool.items()]
            for gap, pool, its_risks in zip(gaps, proposed, risks, strict=True)
        ]

    def at_best(self, gap: PhraseGap, proposed: Proposals) -> list[Candidate]:
        """The pool if the closer look cleared all that it could. Never for an item."""
        return [
            _candidate(gap, word, lure, _or_variant(gap, word, float(is_hopeless)))
            for word, (lure, case) in proposed.items()
            for is_hopeless in [self.calibration.predict(case.features) >= veto.UNSURE[1]]
        ]

    def judge(
        self, gaps: Sequence[PhraseGap], words: Sequence[Sequence[str]]
    ) -> list[dict[str, float]]:
        """The risk of each of a gap's words that is a preposition."""
        counts, scored = self.temptation.counts, _scored(gaps, self.model)
        asked = [
            {word: case for word in its if (case := _case(gap, word.lower(), features, counts))}
            for gap, its, (_, features) in zip(gaps, words, scored, strict=True)
        ]
        return self._risks(gaps, asked)

    def _risks(
        self, gaps: Sequence[PhraseGap], asked: Sequence[Mapping[str, veto.Case]]
    ) -> list[dict[str, float]]:
        risks = veto.risks([each.values() for each in asked], self.model, self.calibration)
        return [
            {w: _or_variant(gap, w.lower(), risk) for w, risk in zip(words, its, strict=True)}
            for gap, words, its in zip(gaps, asked, risks, strict=True)
        ]


def propose(
    gaps: Sequence[PhraseGap], temptation: Temptation, model: MaskedLM, size: int
) -> Iterator[Proposals]:
    for gap, (by_word, features) in zip(gaps, _scored(gaps, model), strict=True):
        lures = temptation.lures(gap.phrase.triple, by_word)
        cases = ((word, _case(gap, word, features, temptation.counts)) for word in lures)
        yield dict(islice(((word, (lures[word], case)) for word, case in cases if case), size))


def _scored(
    gaps: Sequence[PhraseGap], model: MaskedLM
) -> Iterator[tuple[dict[str, float], _ByWord]]:
    """For each gap, every preposition's score, and what the veto makes of it."""
    scores = model.log_probabilities([gap.slot for gap in gaps], [_WORDS] * len(gaps))
    for gap, row in zip(gaps, scores, strict=True):
        by_word = dict(zip(_WORDS, row.tolist(), strict=True))
        yield by_word, veto.gap_features(by_word, gap.key)


def _case(gap: PhraseGap, word: str, features: _ByWord, counts: Counts) -> veto.Case | None:
    if word not in features:
        return None
    return veto.Case(gap.slot.with_word(word), features[word] | _features(gap, word, counts))


def _or_variant(gap: PhraseGap, word: str, risk: float) -> float:
    return 1 if any({word, gap.key} <= variants for variants in _VARIANTS) else risk


def _candidate(gap: PhraseGap, word: str, lure: Lure, risk: float) -> Candidate:
    return Candidate(
        gap.slot.with_word(word).word, lure.share, risk, risk > MOST_RISK, lure.evidence
    )


def _features(gap: PhraseGap, option: str, counts: Counts) -> dict[str, float]:
    """What the corpus and the parse say. Shares, so that adding a corpus does not shift them."""
    phrase, triple = gap.phrase, gap.phrase.triple
    features = {
        f"option {option}": 1.0,
        f"key {gap.key}": 1.0,
        f"{option} for {gap.key}": 1.0,
        f"head is {phrase.head.pos}": 1.0,
        f"object is {phrase.object.pos if phrase.object else 'missing'}": 1.0,
        "follows its head": float(phrase.preposition.position == phrase.head.position + 1),
        "length": math.log(gap.sentence.word_count),
    }
    for name, uses in (
        ("triple", counts.uses(triple.head, triple.object)),
        ("head", counts.uses(head=triple.head)),
        ("object", counts.uses(object=triple.object)),
    ):
        total = uses.total() + 2
        features[f"option seen with {name}"] = math.log1p(min(uses[option], 20))
        features[f"option's share with {name}"] = math.log((uses[option] + 0.1) / total)
        features[f"key's share with {name}"] = math.log((uses[gap.key] + 0.1) / total)
    return features
