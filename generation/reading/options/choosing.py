"""Rank a question's proposed options, and pick those that are tempting, safe and unlike."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from generation.drafts import Candidate
from generation.language.masked_lm import Matrix
from generation.reading.options.proposing import Proposal
from generation.reading.ranking import Ranker

MOST_RISK = 0.1  # of one option being right too

_FINALISTS = 7  # only these get a closer look, and only they can be offered
_COST_OF_RISK = 3
_LEAST_PLAUSIBLE = 0.25

type States = Mapping[str, Matrix | None]  # the language model's, by each finalist's text


class Choice(NamedTuple):
    pool: list[Candidate]  # each one's share is its chance of being plausible
    safe: list[Candidate]  # the best first


def finalists(proposals: Sequence[Proposal], ranker: Ranker) -> list[str]:
    return [candidate.text for _, candidate in _judged(proposals, {}, ranker)[:_FINALISTS]]


def choose(
    proposals: Sequence[Proposal],
    states: States,
    ranker: Ranker,
    overlap: Callable[[str, str], bool],
) -> Choice:
    judged, safe = _judged(proposals, states, ranker), dict[str, Candidate]()
    for proposal, candidate in judged:
        is_good = not candidate.fits and candidate.share >= _LEAST_PLAUSIBLE
        if is_good and proposal.text in states and not any(overlap(proposal.noun, n) for n in safe):
            safe[proposal.noun] = candidate
    return Choice([candidate for _, candidate in judged], list(safe.values()))


def _judged(
    proposals: Sequence[Proposal], states: States, ranker: Ranker
) -> list[tuple[Proposal, Candidate]]:
    judged = [(each, _candidate(each, states.get(each.text), ranker)) for each in proposals]
    return sorted(judged, key=lambda pair: _COST_OF_RISK * pair[1].risk - pair[1].share)


def _candidate(proposal: Proposal, state: Matrix | None, ranker: Ranker) -> Candidate:
    features = proposal.features
    risk, plausible = (each.predict(features, state) for each in (ranker.right, ranker.plausible))
    evidence = {"similarity": round(features["similarity"], 2)} if "similarity" in features else {}
    return Candidate(proposal.text, plausible, risk, risk > MOST_RISK, {proposal.method: evidence})
