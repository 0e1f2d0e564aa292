"""From paragraphs to draft items. The teacher's job and the command line both come here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from generation.documents.paragraphs import Paragraph
from generation.drafts import Candidate, Draft
from generation.language.carriers import fault_of
from generation.language.levels import Grader
from generation.language.sentence import Parser, Sentence
from generation.limits import Limits
from generation.prepositions.drafting import Drafter, assemble
from generation.prepositions.gaps import Gap, find_gaps
from generation.prepositions.paper import PaperMethod

_CHUNK_CHARACTERS = 2_500  # a second or two of work


@dataclass
class Tally:
    """What became of a text's sentences."""

    limits: Limits
    counts: Counter[str] = field(default_factory=Counter)

    def why_nothing(self) -> str:
        if not self.counts["with a gap"]:
            cause = "no sentence has a preposition (in, on, at…) that could be left out"
        elif not self.counts["usable"]:
            cause = "its prepositions are in headings, fragments or sentences too long for a phone"
        else:
            cause = "in every gap, a preposition that would tempt a learner could be right too"
        return f"The text has no usable gap: {cause}. {self.skipped()}".strip()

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


def draft_paragraphs(
    paragraphs: Sequence[Paragraph],
    parser: Parser,
    drafter: Drafter,
    tally: Tally,
    everything: bool = False,
) -> list[Draft]:
    """One draft for a sentence, since two would give each other away.

    With `everything`, those below the quality cut come too, each with its doubt.
    """
    found: list[tuple[int, int, str, Gap]] = []
    for number, (line, sentence, gaps) in enumerate(_sentences(paragraphs, parser, tally)):
        fault = fault_of(sentence)
        tally.counts["usable"] += not fault
        if everything or not fault:
            found += [(number, line, fault or "", gap) for gap in gaps]
    results = drafter.draft([gap for *_, gap in found])
    drafted = [
        (number, replace(draft, line=line, doubt=fault or draft.doubt))
        for (number, line, fault, _), draft in zip(found, results, strict=True)
        if isinstance(draft, Draft)
    ]
    drafts = []
    for _, of_sentence in groupby(drafted, key=lambda each: each[0]):
        best, *others = best_first([draft for _, draft in of_sentence])
        drafts += [
            best,
            *(replace(d, doubt=d.doubt or "its sentence has a better gap") for d in others),
        ]
    return drafts if everything else [draft for draft in drafts if not draft.doubt]


def draft_as_published(
    paragraphs: Sequence[Paragraph],
    parser: Parser,
    paper: PaperMethod,
    grader: Grader,
    tally: Tally,
) -> list[Draft]:
    drafts = []
    for line, _, gaps in _sentences(paragraphs, parser, tally):
        if chosen := paper.choose(gaps):
            gap, methods = chosen
            pool = [
                Candidate(gap.slot.with_word(word).word, 0, 0, False, {name: {} for name in names})
                for word, names in methods.items()
            ]
            drafts.append(replace(assemble(gap, pool, pool, paper.counts, grader), line=line))
    return drafts


def best_first(drafts: Sequence[Draft]) -> list[Draft]:
    return sorted(drafts, key=lambda draft: (bool(draft.doubt), -draft.quality))


def _sentences(
    paragraphs: Sequence[Paragraph], parser: Parser, tally: Tally
) -> Iterator[tuple[int, Sentence, list[Gap]]]:
    """Those that have gaps, each with its line."""
    parsed = parser.parse(paragraph.text for paragraph in paragraphs)
    for paragraph, sentences in zip(paragraphs, parsed, strict=True):
        if _is_one_endless_sentence(paragraph, tally.limits):
            tally.counts["over the limit"] += 1
            continue
        for sentence in sentences:
            if sentence.word_count > tally.limits.sentence_words:
                tally.counts["over the limit"] += 1
            elif "__" not in sentence.text and (gaps := list(find_gaps(sentence))):
                tally.counts["with a gap"] += 1
                yield paragraph.line_at(sentence.start), sentence, gaps


def _is_one_endless_sentence(paragraph: Paragraph, limits: Limits) -> bool:
    """The parser would cut it up at random."""
    has_stops = any(mark in paragraph.text[:-3] for mark in ".!?")
    return not has_stops and paragraph.text.count(" ") >= limits.sentence_words
