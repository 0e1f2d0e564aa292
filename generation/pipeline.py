"""From paragraphs to draft items. The teacher's job and the command line both come here."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from generation.documents.paragraphs import Paragraph
from generation.drafts import OUTDONE, Draft, Drafter
from generation.language.carriers import fault_of
from generation.language.sentence import Parser, Sentence
from generation.limits import Limits
from itembank.content import Kind

_CHUNK_CHARACTERS = 2_500  # a second or two of work, for prepositions

# By how far the text got: no gap, no usable sentence, no draft.
_CAUSES = {
    Kind.PREPOSITION: (
        "no sentence has a preposition (in, on, at…) that could be left out",
        "its prepositions are in headings, fragments or sentences too long for a phone",
        "in every gap, a preposition that would tempt a learner could be right too",
    ),
    Kind.VOCABULARY: (
        "it has no word worth learning at this level, apart from names and idioms",
        "its words are in headings, fragments or sentences too long for a phone",
        "no sentence leaves just one of several close words right",
    ),
}


class Located(NamedTuple):
    line: int
    sentence: Sentence


@dataclass
class Tally:
    """What became of a text's sentences."""

    limits: Limits
    counts: Counter[str] = field(default_factory=Counter)
    patterns: set[str] = field(default_factory=set)  # of the drafts so far

    def why_nothing(self, kinds: Sequence[Kind]) -> str:
        def cause(kind: Kind) -> str:
            stages = (self.counts[f"{kind} gaps"], self.counts[f"usable {kind} gaps"])
            return _CAUSES[kind][sum(map(bool, stages))]

        causes = "; ".join(map(cause, kinds))
        return f"The text has no usable gap: {causes}. {self.skipped()}".strip()

    def skipped(self) -> str:
        count, most = self.counts["over the limit"], self.limits.sentence_words
        sentences = "1 sentence was" if count == 1 else f"{count} sentences were"
        return f"{sentences} skipped for having over {most} words." if count else ""


def chunk_end(paragraphs: Sequence[Paragraph], start: int) -> int:
    """Where the chunk of paragraphs that begins at `start` ends."""
    size, end = 0, start
    while end < len(paragraphs) and size < _CHUNK_CHARACTERS:
        size += len(paragraphs[end].text)
        end += 1
    return end


def find_sentences(
    paragraphs: Sequence[Paragraph], parser: Parser, tally: Tally
) -> Iterator[Located]:
    parsed = parser.parse(paragraph.text for paragraph in paragraphs)
    for paragraph, sentences in zip(paragraphs, parsed, strict=True):
        if _is_one_endless_sentence(paragraph, tally.limits):
            tally.counts["over the limit"] += 1
            continue
        for sentence in sentences:
            if sentence.word_count > tally.limits.sentence_words:
                tally.counts["over the limit"] += 1
            elif "__" not in sentence.text:
                yield Located(paragraph.line_at(sentence.start), sentence)


def draft_sentences(
    sentences: Sequence[Located],
    drafters: Sequence[Drafter[Any]],
    tally: Tally,
    everything: bool = False,
) -> list[Draft]:
    """One draft for a sentence, since two would give each other away.

    With `everything`, those below the quality cut come too, each with its doubt.
    """
    by_sentence = defaultdict(list)
    for drafter in drafters:
        for number, draft in _draft(sentences, drafter, tally, everything):
            by_sentence[number].append(draft)
    drafts = []
    for number in sorted(by_sentence):
        # Of two kinds that are both good, the one with fewer items so far.
        best, *others = sorted(
            best_first(by_sentence[number]),
            key=lambda draft: (bool(draft.doubt), tally.counts[f"{draft.kind} drafts"]),
        )
        tally.counts[f"{best.kind} drafts"] += not best.doubt
        drafts += [best, *(replace(each, doubt=each.doubt or OUTDONE) for each in others)]
    good = [draft for draft in drafts if not draft.doubt]
    tally.patterns |= {str(d.content.practises.pattern) for d in good if d.content.practises}
    return drafts if everything else good


def best_first(drafts: Sequence[Draft]) -> list[Draft]:
    return sorted(drafts, key=lambda draft: (bool(draft.doubt), -draft.quality))


def _draft(
    sentences: Sequence[Located], drafter: Drafter[Any], tally: Tally, everything: bool
) -> Iterator[tuple[int, Draft]]:
    places: dict[int, tuple[int, str]] = {}  # by the sentence's identity: its number and fault
    gaps = []
    for number, (_, sentence) in enumerate(sentences):
        if found := drafter.find_gaps(sentence):
            fault = fault_of(sentence) or ""
            tally.counts[f"{drafter.kind} gaps"] += len(found)
            tally.counts[f"usable {drafter.kind} gaps"] += 0 if fault else len(found)
            if everything or not fault:
                places[id(sentence)] = number, fault
                gaps += found
    gaps = drafter.shortlist(gaps, tally.patterns)
    drafts = drafter.draft(gaps) if everything else drafter.draft_best(gaps)
    for gap, draft in zip(gaps, drafts, strict=True):
        if isinstance(draft, Draft):
            number, fault = places[id(gap.sentence)]
            yield number, replace(draft, line=sentences[number].line, doubt=fault or draft.doubt)


def _is_one_endless_sentence(paragraph: Paragraph, limits: Limits) -> bool:
    """The parser would cut it up at random."""
    has_stops = any(mark in paragraph.text[:-3] for mark in ".!?")
    return not has_stops and paragraph.text.count(" ") >= limits.sentence_words
