"""Draft a whole text in one go, with no database, in each of the command line's three ways."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from generation.documents.paragraphs import Paragraph
from generation.drafts import Declined, Draft
from generation.errors import UnusableTextError
from generation.language.levels import WordList
from generation.language.resources import Progress
from generation.limits import Limits
from generation.marked import draft_marked, has_marks
from generation.pipeline import Tally, best_first, chunk_end, draft_as_published, draft_paragraphs
from generation.prepositions.drafting import Drafter
from generation.prepositions.paper import METHODS, PaperMethod
from generation.prepositions.toolkit import load_drafter, load_grader
from generation.shelves import Shelves
from itembank.content import fingerprint

Say = Callable[[str], None]


@dataclass(frozen=True)
class Request:
    paragraphs: Sequence[Paragraph]
    limits: Limits = field(default_factory=Limits)
    language: str = ""
    word_list: WordList = field(default_factory=dict)
    everything: bool = False

    def chunks(self, progress: Progress) -> Iterator[Sequence[Paragraph]]:
        start, total = 0, len(self.paragraphs)
        while start < total:
            progress(f"Drafting: paragraph {start + 1} of {total}", start, total)
            end = chunk_end(self.paragraphs, start)
            yield self.paragraphs[start:end]
            start = end

    def drafter(self, shelves: Shelves, progress: Progress) -> Drafter:
        return load_drafter(shelves, progress, language=self.language, word_list=self.word_list)


def draft_text(request: Request, shelves: Shelves, progress: Progress, say: Say) -> list[Draft]:
    parser, drafter = shelves.parser(progress), request.drafter(shelves, progress)
    tally = Tally(request.limits)
    drafts: dict[tuple[str, str], Draft] = {}  # a sentence that is repeated gives one item
    for chunk in request.chunks(progress):
        for draft in draft_paragraphs(chunk, parser, drafter, tally, request.everything):
            which_gap = fingerprint(draft.content.stem) if request.everything else ""
            drafts.setdefault((fingerprint(draft.content.sentence), which_gap), draft)
    if not drafts:
        raise UnusableTextError(tally.why_nothing())
    if tally.skipped():
        say(tally.skipped())
    return best_first(list(drafts.values()))


def draft_marked_text(
    request: Request, shelves: Shelves, progress: Progress, say: Say
) -> list[Draft]:
    if not has_marks(request.paragraphs):
        raise UnusableTextError("No gap is marked. Put brackets round each one: good [at] maths.")
    parser, drafter = shelves.parser(progress), request.drafter(shelves, progress)
    drafts = []
    for chunk in request.chunks(progress):
        for mark, result in draft_marked(chunk, parser, drafter, request.limits):
            if isinstance(result, Draft) and (request.everything or not result.doubt):
                drafts.append(result)
            else:
                reason = result.reason if isinstance(result, Declined) else result.doubt
                say(f"Line {mark.line}: [{mark.word}] is declined: {reason}.")
    return best_first(drafts)


def draft_text_as_published(
    request: Request, shelves: Shelves, progress: Progress, say: Say
) -> list[Draft]:
    parser, grader = shelves.parser(progress), load_grader(shelves, request.word_list)
    paper, tally = PaperMethod(shelves.counts(), request.language, Random(0)), Tally(request.limits)
    drafts = [
        draft
        for chunk in request.chunks(progress)
        for draft in draft_as_published(chunk, parser, paper, grader, tally)
    ]
    for method in (*METHODS, "all three"):
        say(f"Coverage, {method}: {paper.coverage[method]} of {paper.gaps} gaps")
    return best_first(drafts)
