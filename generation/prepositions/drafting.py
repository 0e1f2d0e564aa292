"""Turn gaps into draft items, or decline them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from generation.corpora.counts import Counts
from generation.corpora.library import Library, Reference
from generation.drafts import (
    OUTDONE,
    TOO_FEW,
    UNTEMPTING,
    Candidate,
    Declined,
    Draft,
    options_of,
    safety_of,
)
from generation.language.carriers import suitability
from generation.language.levels import Grader
from generation.language.sentence import Sentence, Token
from generation.prepositions.gaps import PhraseGap, find_gaps, gap_at, why_no_gap
from generation.prepositions.options import OptionChooser
from generation.prepositions.patterns import practises, strength
from generation.prepositions.phrases import Triple
from itembank.content import (
    ANY,
    DISTRACTORS,
    FEWEST_DISTRACTORS,
    Content,
    Kind,
    Practises,
    Words,
)

LEAST_TEMPTATION = 0.22

_LOOKED_UP = 40


@dataclass(frozen=True)
class PrepositionDrafter:
    chooser: OptionChooser
    counts: Counts
    grader: Grader
    library: Library  # sentences that were never mined, beside those that `counts` indexes
    kind = Kind.PREPOSITION

    def find_gaps(self, sentence: Sentence) -> list[PhraseGap]:
        return list(find_gaps(sentence))

    def shortlist(self, gaps: Sequence[PhraseGap], drafted: Collection[str]) -> list[PhraseGap]:
        return list(gaps)

    def gap_at(self, sentence: Sentence, token: Token) -> PhraseGap | Declined:
        reason = why_no_gap(sentence, token)
        return Declined(reason) if reason else gap_at(sentence, token)

    def draft(self, gaps: Sequence[PhraseGap]) -> list[Draft | Declined]:
        pools = self.chooser.pools(gaps)
        return [self._draft(gap, pool) for gap, pool in zip(gaps, pools, strict=True)]

    def draft_best(self, gaps: Sequence[PhraseGap]) -> list[Draft | Declined]:
        """The closer look takes most of the time. So a sentence's gaps get it one by one, the most
        promising first, and only while they could still win."""
        proposed = self.chooser.proposals(gaps)
        hopes = [
            _merit(self._draft(gap, self.chooser.at_best(gap, its)))
            for gap, its in zip(gaps, proposed, strict=True)
        ]
        results: list[Draft | Declined] = [Declined(OUTDONE)] * len(gaps)
        sentences = [id(gap.sentence) for gap in gaps]
        best = dict.fromkeys(sentences, 0.0)
        waiting = sorted(range(len(gaps)), key=hopes.__getitem__)
        while turn := [
            *{sentences[n]: n for n in waiting if hopes[n] >= best[sentences[n]]}.values()
        ]:
            pools = self.chooser.vetted([gaps[n] for n in turn], [proposed[n] for n in turn])
            for n, pool in zip(turn, pools, strict=True):
                waiting.remove(n)
                results[n] = self._draft(gaps[n], pool)
                best[sentences[n]] = max(best[sentences[n]], _merit(results[n]))
        return results

    def examine(
        self, gaps: Sequence[PhraseGap], words: Sequence[Sequence[str]]
    ) -> list[tuple[Draft, dict[str, float]]]:
        drafts = map(self._assemble, gaps, self.chooser.pools(gaps), strict=True)
        return list(zip(drafts, self.chooser.judge(gaps, words), strict=True))

    def references(self, wanted: Practises) -> tuple[Iterable[Reference], Iterable[Reference]]:
        return self._having(wanted.usage, wanted), self._having(wanted.pattern, wanted)

    def gap_like(self, sentence: Sentence, wanted: Practises) -> PhraseGap | None:
        alike = (gap for gap in find_gaps(sentence) if self._is_like(gap.phrase.triple, wanted))
        return next(alike, None)

    def draft_follow_ups(self, gaps: Sequence[PhraseGap]) -> list[Draft | None]:
        return [
            each if isinstance(each, Draft) and _temptation(each) >= LEAST_TEMPTATION / 2 else None
            for each in self.draft(gaps)
        ]

    def _having(self, words: Words, wanted: Practises) -> Iterator[Reference]:
        head, key, object_ = words.head or ANY, words.key, words.object or ANY
        for carrier in self.counts.carriers(head, key, object_, _LOOKED_UP):
            if self._is_like(Triple(*carrier[:3]), wanted):
                yield Reference(carrier.sentence, carrier.credit)
        pair = [word for word in (words.head, key, words.object) if word.isalpha()]
        if len(pair) > 1:
            yield from self.library.having([" ".join(pair[:2])], pair[-1:], limit=_LOOKED_UP)

    def _is_like(self, triple: Triple, wanted: Practises) -> bool:
        """ "Look at night" has the words of "look at", but it is "at night"."""
        found = practises(triple, self.counts)
        return found.usage == wanted.usage or found.pattern == wanted.pattern

    def _assemble(self, gap: PhraseGap, pool: list[Candidate]) -> Draft:
        safe = best_safe(pool)
        return replace(assemble(gap, safe[:DISTRACTORS], pool, self.counts, self.grader), safe=safe)

    def _draft(self, gap: PhraseGap, pool: list[Candidate]) -> Draft | Declined:
        draft = self._assemble(gap, pool)
        if len(draft.safe) < FEWEST_DISTRACTORS:
            return Declined(TOO_FEW)
        return draft if _temptation(draft) >= LEAST_TEMPTATION else replace(draft, doubt=UNTEMPTING)


def best_safe(pool: Sequence[Candidate]) -> list[Candidate]:
    """The most tempting, except that one which few would choose is not worth even a small doubt."""
    safe = [candidate for candidate in pool if not candidate.fits]
    return sorted(safe, key=lambda each: 2 * each.risk - each.share)


def assemble(
    gap: PhraseGap,
    offered: Sequence[Candidate],
    pool: Sequence[Candidate],
    counts: Counts,
    grader: Grader,
) -> Draft:
    phrase = gap.phrase
    content = Content(
        stem=gap.stem,
        options=options_of(gap.token.text, offered),
        practises=practises(phrase.triple, counts),
        level=grader.grade(gap.sentence),
    )
    temptation = 0.5 + sum(candidate.share for candidate in offered) / 2
    # A firm pattern is worth learning. "The end of the road" is known from the first week.
    is_plain_of = gap.key == "of" and phrase.head.pos not in {"VERB", "ADJ"}
    worth = 0.5 if is_plain_of else 0.7 + 0.3 * strength(phrase.triple, counts)
    quality = suitability(gap.sentence) * safety_of(offered) * temptation * worth
    return Draft(Kind.PREPOSITION, content, pool, quality)


def _merit(result: Draft | Declined) -> float:
    return result.quality if isinstance(result, Draft) and not result.doubt else -1


def _temptation(draft: Draft) -> float:
    """The share of expected mistakes that its distractors would catch."""
    return sum(each.share for each in draft.safe[:DISTRACTORS])
