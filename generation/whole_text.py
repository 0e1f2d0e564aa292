"""Draft a whole text in one go, with no database, in each of the command line's ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from generation.documents.paragraphs import Paragraph
from generation.drafts import Candidate, Draft
from generation.errors import UnusableTextError
from generation.language.progress import Progress, Say
from generation.limits import Limits
from generation.marked import Mark, draft_marks, mark_listed, take_marks, why_declined, why_missing
from generation.orders import Order
from generation.pipeline import (
    Located,
    Tally,
    best_first,
    chunk_end,
    draft_sentences,
    find_sentences,
)
from generation.prepositions.drafting import assemble
from generation.prepositions.gaps import find_gaps
from generation.prepositions.paper import METHODS, PaperMethod
from generation.reading.drafting import NOTHING_TO_ASK
from generation.reading.sections import sections_of
from generation.reading.selection import askings
from generation.shelves import Shelves
from generation.toolkit import load_drafters, load_grader, load_reading, with_routes
from itembank.content import fingerprint

_MARKS_AT_ONCE = 48


@dataclass(frozen=True)
class Request:
    paragraphs: Sequence[Paragraph]
    order: Order = field(default_factory=Order)
    limits: Limits = field(default_factory=Limits)
    everything: bool = False


def draft_text(request: Request, shelves: Shelves, progress: Progress, say: Say) -> list[Draft]:
    if not request.order.gap_kinds:
        return _draft_questions(request, shelves, progress)
    if request.order.words:
        return _draft_listed(request, shelves, progress, say)
    drafters = load_drafters(with_routes(request.order, shelves, progress, say), shelves, progress)
    tally = Tally(request.limits)
    drafts: dict[tuple[str, str], Draft] = {}  # a sentence that is repeated gives one item
    for chunk in _chunks(request, shelves, progress, tally):
        for draft in draft_sentences(chunk, drafters, tally, request.everything):
            which_gap = fingerprint(draft.content.stem) if request.everything else ""
            drafts.setdefault((fingerprint(draft.content.sentence), which_gap), draft)
    if not drafts:
        raise UnusableTextError(tally.why_nothing(request.order.gap_kinds))
    if tally.skipped():
        say(tally.skipped())
    return best_first(list(drafts.values()))


def draft_marked_text(
    request: Request, shelves: Shelves, progress: Progress, say: Say
) -> list[Draft]:
    paragraphs, marks = take_marks(request.paragraphs)
    if not marks:
        raise UnusableTextError("No gap is marked. Put brackets round each one: good [at] maths.")
    return _draft_marks(replace(request, paragraphs=paragraphs), marks, shelves, progress, say)


def draft_prepositions_as_published(
    request: Request, shelves: Shelves, progress: Progress, say: Say
) -> list[Draft]:
    grader = load_grader(shelves, request.order.word_list)
    paper, drafts = PaperMethod(shelves.counts(), request.order.language, Random(0)), []
    for chunk in _chunks(request, shelves, progress, Tally(request.limits)):
        for line, sentence in chunk:
            if chosen := paper.choose(list(find_gaps(sentence))):
                gap, methods = chosen
                pool = [
                    Candidate(gap.slot.with_word(word).word, 0, 0, False, {n: {} for n in names})
                    for word, names in methods.items()
                ]
                drafts.append(replace(assemble(gap, pool, pool, paper.counts, grader), line=line))
    for method in (*METHODS, "all three"):
        say(f"Coverage, {method}: {paper.coverage[method]} of {paper.gaps} gaps")
    return best_first(drafts)


def _draft_questions(request: Request, shelves: Shelves, progress: Progress) -> list[Draft]:
    drafter = load_reading(request.order, shelves, progress)
    sections = sections_of(request.paragraphs, "")
    made: list[list[Draft]] = [[]]
    for number, section in enumerate(sections):
        progress(f"Drafting: passage {number + 1} of {len(sections)}", number, len(sections))
        made.append(drafter.draft(section, request.limits, askings(made[-1]), request.everything))
    if not any(made):
        raise UnusableTextError(NOTHING_TO_ASK)
    return best_first([draft for each in made for draft in each])


def _draft_listed(request: Request, shelves: Shelves, progress: Progress, say: Say) -> list[Draft]:
    marks, missing = mark_listed(request.paragraphs, request.order.words)
    if not marks:
        raise UnusableTextError(why_missing(missing))
    if missing:
        say(why_missing(missing))
    return _draft_marks(request, marks, shelves, progress, say)


def _draft_marks(
    request: Request, marks: Sequence[Mark], shelves: Shelves, progress: Progress, say: Say
) -> list[Draft]:
    parser, paragraphs, drafts = shelves.parser(progress), request.paragraphs, []
    drafters = load_drafters(with_routes(request.order, shelves, progress, say), shelves, progress)
    for start in range(0, len(marks), _MARKS_AT_ONCE):
        progress(f"Drafting: gap {start + 1} of {len(marks)}", start, len(marks))
        some = marks[start : start + _MARKS_AT_ONCE]
        results = draft_marks(some, paragraphs, parser, drafters, request.limits)
        for mark, result in zip(some, results, strict=True):
            if isinstance(result, Draft) and (request.everything or not result.doubt):
                drafts.append(result)
            else:
                line = paragraphs[mark.paragraph].line_at(mark.offset)
                say(f"Line {line}: [{mark.word}] is declined: {why_declined(result)}.")
    return best_first(drafts)


def _chunks(
    request: Request, shelves: Shelves, progress: Progress, tally: Tally
) -> Iterator[list[Located]]:
    start, total = 0, len(request.paragraphs)
    while start < total:
        parser = shelves.parser(progress)
        progress(f"Drafting: paragraph {start + 1} of {total}", start, total)
        end = chunk_end(request.paragraphs, start)
        yield list(find_sentences(request.paragraphs[start:end], parser, tally))
        start = end
