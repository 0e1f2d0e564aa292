"""Turn gaps into draft items, or decline them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from generation.corpora.counts import Counts
from generation.drafts import Candidate, Declined, Draft
from generation.language.carriers import suitability
from generation.language.levels import Grader
from generation.prepositions.gaps import Gap
from generation.prepositions.options import OptionChooser
from generation.prepositions.patterns import practises, strength
from itembank.content import DISTRACTORS, FEWEST_DISTRACTORS, GAP, Content, Kind, Option, Role

LEAST_TEMPTATION = 0.22
UNTEMPTING = "the options that would tempt a learner may be right too"


@dataclass(frozen=True)
class Drafter:
    chooser: OptionChooser
    counts: Counts
    grader: Grader

    def draft(self, gaps: Sequence[Gap]) -> list[Draft | Declined]:
        pools = self.chooser.pools(gaps)
        return [self._draft(gap, pool) for gap, pool in zip(gaps, pools, strict=True)]

    def _draft(self, gap: Gap, pool: list[Candidate]) -> Draft | Declined:
        safe = best_safe(pool, DISTRACTORS)
        if len(safe) < FEWEST_DISTRACTORS:
            return Declined("too few options are surely wrong")
        draft = assemble(gap, safe, pool, self.counts, self.grader)
        return draft if draft.temptation >= LEAST_TEMPTATION else replace(draft, doubt=UNTEMPTING)


def best_safe(pool: Sequence[Candidate], count: int) -> list[Candidate]:
    """The most tempting, except that one which few would choose is not worth even a small doubt."""
    safe = [candidate for candidate in pool if not candidate.fits]
    return sorted(safe, key=lambda each: 2 * each.risk - each.share)[:count]


def assemble(
    gap: Gap,
    offered: Sequence[Candidate],
    pool: Sequence[Candidate],
    counts: Counts,
    grader: Grader,
) -> Draft:
    slot, phrase = gap.slot, gap.phrase
    content = Content(
        stem=slot.before + GAP + slot.after,
        options=(
            Option(slot.word, Role.ACCEPTED),
            *(candidate.as_option(Role.DISTRACTOR) for candidate in offered),
        ),
        practises=practises(phrase.triple, counts),
        level=grader.grade(gap.sentence),
    )
    safety = max(0.0, 1 - 5 * sum(candidate.risk for candidate in offered))
    temptation = 0.5 + sum(candidate.share for candidate in offered) / 2
    # A firm pattern is worth learning. "The end of the road" is known from the first week.
    is_plain_of = gap.key == "of" and phrase.head.pos not in {"VERB", "ADJ"}
    worth = 0.5 if is_plain_of else 0.7 + 0.3 * strength(phrase.triple, counts)
    quality = suitability(gap.sentence) * safety * temptation * worth
    return Draft(Kind.PREPOSITION, content, pool, quality)
