"""Draft items for the words that a teacher has chosen: in brackets, by tapping, or in a list."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from generation.documents.paragraphs import Paragraph
from generation.drafts import Declined, Draft, Drafter
from generation.gaps import Gap
from generation.language.sentence import Parser, Sentence, token_at
from generation.limits import Limits
from generation.prepositions.phrases import PREPOSITIONS
from generation.vocabulary.forms import roots
from itembank.content import Kind

# The "'s" of "teacher's" is not part of the word.
WORD = re.compile(r"(?<![^\W\d_]['’])\b[^\W\d_]+(?:(?:-|['’](?!s\b))[^\W\d_]+)*")

_MARK = re.compile(r"\[ ?([^\[\]]{1,40}?) ?\]")
_TRIES_PER_LISTED_WORD = 3
_NAMED = 20


class Mark(NamedTuple):
    paragraph: int
    offset: int
    word: str


def take_marks(paragraphs: Sequence[Paragraph]) -> tuple[list[Paragraph], list[Mark]]:
    """The text without its brackets, and the words that were in them: "good [at] maths"."""
    plain, marks = [], []
    for number, paragraph in enumerate(paragraphs):
        found = list(_MARK.finditer(paragraph.text))
        moved = _mover(found)
        marks += [Mark(number, moved(each.start()), each[1]) for each in found]
        starts = tuple(map(moved, paragraph.line_starts))
        plain.append(Paragraph(_MARK.sub(r"\1", paragraph.text), starts, paragraph.line_numbers))
    return plain, marks


def mark_listed(
    paragraphs: Sequence[Paragraph], words: Iterable[str]
) -> tuple[list[Mark], list[str]]:
    """Where the words first occur, and those that do not. "Take" finds "took"."""
    found: dict[str, list[Mark]] = {word: [] for word in words}
    by_root = defaultdict(list)
    for word in found:
        for root in roots(word):
            by_root[root].append(word)
    for number, paragraph in enumerate(paragraphs):
        for match in WORD.finditer(paragraph.text):
            for word in {word for root in roots(match[0]) for word in by_root.get(root, ())}:
                if len(found[word]) < _TRIES_PER_LISTED_WORD:
                    found[word].append(Mark(number, match.start(), match[0]))
    marks = sorted({mark for each in found.values() for mark in each})
    return marks, [word for word in found if not found[word]]


def why_missing(words: Sequence[str]) -> str:
    more = f" and {len(words) - _NAMED} more" if len(words) > _NAMED else ""
    hint = " A gap is one word." if any(" " in word for word in words) else ""
    return f"Not in the text: {', '.join(words[:_NAMED])}{more}.{hint}"


def draft_marks(
    marks: Sequence[Mark],
    paragraphs: Sequence[Paragraph],
    parser: Parser,
    drafters: Sequence[Drafter[Any]],
    limits: Limits,
) -> list[Draft | Declined]:
    """A result for each mark. Of several drafters, the word decides which one it goes to."""
    numbers = sorted({mark.paragraph for mark in marks})
    parsed = dict(zip(numbers, parser.parse(paragraphs[n].text for n in numbers), strict=True))
    results: dict[Mark, Draft | Declined] = {}
    for drafter in drafters:
        gaps = {}
        for mark in marks:
            if len(drafters) == 1 or kind_for(mark.word) == drafter.kind:
                gap = _gap(mark, parsed[mark.paragraph], drafter, limits)
                if isinstance(gap, Declined):
                    results[mark] = gap
                else:
                    gaps[mark] = gap
        for (mark, gap), result in zip(gaps.items(), drafter.draft([*gaps.values()]), strict=True):
            line = paragraphs[mark.paragraph].line_at(gap.sentence.start)
            results[mark] = replace(result, line=line) if isinstance(result, Draft) else result
    return [results[mark] for mark in marks]


def kind_for(word: str) -> Kind:
    return Kind.PREPOSITION if word.lower() in PREPOSITIONS else Kind.VOCABULARY


def why_declined(result: Draft | Declined) -> str:
    """Empty for a draft above the quality cut."""
    return result.reason if isinstance(result, Declined) else result.doubt


def _mover(marks: list[re.Match[str]]) -> Callable[[int], int]:
    """Where an offset is once the brackets before it have gone."""
    removed = [0, *accumulate(len(each[0]) - len(each[1]) for each in marks)]
    return lambda offset: offset - removed[bisect_left(marks, offset, key=re.Match.start)]


def _gap(
    mark: Mark, sentences: list[Sentence], drafter: Drafter[Any], limits: Limits
) -> Gap | Declined:
    found = token_at(sentences, mark.offset)
    if not found or found[1].text != mark.word:
        return Declined("it is not one whole word")
    sentence, token = found
    if sentence.word_count > limits.sentence_words:
        return Declined(f"its sentence has over {limits.sentence_words} words")
    if "__" in sentence.text:
        return Declined("its sentence has a blank in it already")
    gap: Gap | Declined = drafter.gap_at(sentence, token)
    return gap
