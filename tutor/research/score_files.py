"""Read a table of scored answers, with a row for each learner and a column for each item."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from itembank.files.tables import Row, as_header, read_rows
from jobs.errors import ReadableError

_WORDS = {"true": 1.0, "false": 0.0, "right": 1.0, "wrong": 0.0, "correct": 1.0, "incorrect": 0.0}
_UNANSWERED = {"", "-", "–", ".", "na", "n/a", "nan"}
_NOT_AN_ITEM = re.compile(
    r"(learner|student|pupil|participant|person|user|subject|candidate)?(id|no|number|name)?"
    r"|(first|last|sur|full)name|email(address)?|row|index|unnamed0|class|group|sex|gender|age"
    r"|(total|sum)(score|marks?)?|score|grade\d*|percent(age)?|mean|average"
)
_SUMMARIES = {"total", "totals", "sum", "mean", "average", "overallaverage"}


class ScoresError(ReadableError):
    pass


class Scores(NamedTuple):
    names: list[str]
    marks: list[list[float]]  # an item's in each list
    notes: list[str]  # on what was left out or assumed


def read_scores(data: bytes, most_unpacked: int, encoding: str = "") -> Scores:
    lines = list(read_rows(data, most_unpacked, encoding))
    notes = [f"Left out line {n}, with no name or mark." for n, cells in lines if _is_void(cells)]
    header, rows = _header_and_rows([(n, cells) for n, cells in lines if not _is_void(cells)])
    notes += [f"Left out line {n}, “{cells[0]}”." for n, cells in rows if _is_summary(cells)]
    rows = [(line, cells) for line, cells in rows if not _is_summary(cells)]
    if not rows:
        raise ScoresError("The file has no rows of marks.")
    names, marks, unanswered = [], [], 0
    for place, (heading, column) in enumerate(_columns(header, rows)):
        name = heading or f"column {place + 1}"
        if _is_item(heading, column, is_first=place == 0):
            names.append(name)
            marks.append([_mark(cell, name, n) for (n, _), cell in zip(rows, column, strict=True)])
            unanswered += sum(cell.casefold() in _UNANSWERED for cell in column)
        elif heading or any(column):
            notes.append(f"Left out “{name}”, which is not an item’s marks.")
    if not names:
        raise ScoresError(
            "No column holds marks. Give a row for each learner and a column for each item, "
            "with 1 for right and 0 for wrong."
        )
    if unanswered:
        notes.append(f"Counted {unanswered} unanswered as 0.")
    return Scores(names, marks, notes)


def _header_and_rows(rows: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """The header is the last line before the marks. A title may stand above it."""
    top = [_has_marks(cells) for _, cells in rows[:20]]
    start = top.index(True) if any(top) else 1
    if any(top):
        marked = rows[start][1]
        while start > 1 and _was_absent(rows[start - 1][1], marked):
            start -= 1
    return (rows[start - 1][1], rows[start:]) if rows and start else (None, rows)


def _has_marks(cells: Sequence[str]) -> bool:
    """Items may be headed 1, 2, 3, and only the first of those could be a mark."""
    numbers = [n for n in map(_number, cells) if n is not None]
    is_numbering = len(numbers) > 2 and numbers == [numbers[0] + n for n in range(len(numbers))]
    return any(0 <= n <= 1 for n in numbers) and not (is_numbering or numbers == [1, 2])


def _was_absent(cells: Sequence[str], marked: Sequence[str]) -> bool:
    """It is a learner's line, with nothing wherever another learner's has a mark."""
    places = [place for place, cell in enumerate(marked) if _has_marks([cell])]
    is_blank = all(cells[at].casefold() in _UNANSWERED for at in places if at < len(cells))
    return is_blank and bool(cells[0] or places[0] == 0)


def _columns(header: list[str] | None, rows: list[Row]) -> list[tuple[str, list[str]]]:
    width = max(len(cells) for _, cells in rows)
    if header and all(len(cells) == len(header) + 1 and cells[-1] for _, cells in rows):
        header = ["", *header]  # R writes no heading over its row names
    for line, cells in rows:
        if len(cells) != len(rows[0][1]) or (header and any(cells[len(header) :])):
            expected = len(header or rows[0][1])
            if any(cells[expected:]) or len(cells) == 1:
                raise ScoresError(f"Line {line} has {len(cells)} cells, and not {expected}.")
    headings = [*(header or []), *[""] * width][:width]
    padded = ([*cells, *[""] * (width - len(cells))] for _, cells in rows)
    return list(zip(headings, map(list, zip(*padded, strict=True)), strict=True))


def _is_void(cells: Sequence[str]) -> bool:
    return not cells[0] and all(cell.casefold() in _UNANSWERED for cell in cells)


def _is_summary(cells: Sequence[str]) -> bool:
    return as_header(cells[0]) in _SUMMARIES


def _is_item(heading: str, column: Sequence[str], is_first: bool) -> bool:
    given = [cell for cell in column if cell.casefold() not in _UNANSWERED]
    numbers = [n for n in map(_number, given) if n is not None]
    if heading and _NOT_AN_ITEM.fullmatch(as_header(heading)):
        return False
    if is_first and len(set(numbers)) == len(column) and max(numbers) > 1:  # they number learners
        return False
    return bool(numbers) if given else bool(heading)


def _mark(cell: str, name: str, line: int) -> float:
    mark = 0 if cell.casefold() in _UNANSWERED else _number(cell)
    if mark is None or not 0 <= mark <= 1:
        raise ScoresError(
            f"Line {line} has “{cell[:40]}” under “{name}”. A mark is 1, 0 or a fraction between."
        )
    return mark


def _number(cell: str) -> float | None:
    if re.fullmatch(r"-?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", cell):
        return float(cell.replace(",", "."))
    return _WORDS.get(cell.casefold())
