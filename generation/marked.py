"""Draft items for the gaps that a teacher has marked: "She is good [at] maths."."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from generation.documents.paragraphs import Paragraph
from generation.drafts import Declined, Draft
from generation.language.sentence import Parser, Sentence, token_at
from generation.limits import Limits
from generation.prepositions.drafting import Drafter
from generation.prepositions.gaps import Gap, gap_at, why_no_gap

_MARK = re.compile(r"\[ ?([^\[\]]{1,40}?) ?\]")


@dataclass(frozen=True)
class Mark:
    word: str
    line: int
    offset: int  # in its paragraph, once the brackets are gone


def has_marks(paragraphs: Sequence[Paragraph]) -> bool:
    return any(_MARK.search(paragraph.text) for paragraph in paragraphs)


def draft_marked(
    paragraphs: Sequence[Paragraph], parser: Parser, drafter: Drafter, limits: Limits
) -> Iterator[tuple[Mark, Draft | Declined]]:
    unmarked = [_unmark(paragraph) for paragraph in paragraphs if _MARK.search(paragraph.text)]
    parsed = parser.parse(paragraph.text for paragraph, _ in unmarked)
    gaps: list[tuple[Mark, int, Gap]] = []
    for (paragraph, marks), sentences in zip(unmarked, parsed, strict=True):
        for mark in marks:
            gap = _gap(mark, sentences, limits)
            if isinstance(gap, Declined):
                yield mark, gap
            else:
                gaps.append((mark, paragraph.line_at(gap.sentence.start), gap))
    results = drafter.draft([gap for *_, gap in gaps])
    for (mark, line, _), result in zip(gaps, results, strict=True):
        yield mark, replace(result, line=line) if isinstance(result, Draft) else result


def _unmark(paragraph: Paragraph) -> tuple[Paragraph, list[Mark]]:
    def moved(offset: int) -> int:
        return offset - sum(len(m[0]) - len(m[1]) for m in found if m.start() < offset)

    found = list(_MARK.finditer(paragraph.text))
    marks = [Mark(m[1], paragraph.line_at(m.start()), moved(m.start())) for m in found]
    starts = tuple(map(moved, paragraph.line_starts))
    return Paragraph(_MARK.sub(r"\1", paragraph.text), starts, paragraph.line_numbers), marks


def _gap(mark: Mark, sentences: list[Sentence], limits: Limits) -> Gap | Declined:
    found = token_at(sentences, mark.offset)
    if not found or found[1].text != mark.word:
        return Declined("it is not one whole word")
    sentence, token = found
    if sentence.word_count > limits.sentence_words:
        return Declined(f"its sentence has over {limits.sentence_words} words")
    if "__" in sentence.text:
        return Declined("its sentence has a blank in it already")
    reason = why_no_gap(sentence, token)
    return Declined(reason) if reason else gap_at(sentence, token)
