"""Questions as a table, one to a row."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from itembank.exchange.passages import as_excerpt
from itembank.exchange.questions import (
    MULTIPLE_CHOICE,
    Choice,
    Found,
    Question,
    Skipped,
    level_among,
)
from itembank.exchange.table_columns import Columns, find_columns
from itembank.exchange.table_keys import Readings, is_label, read_key
from itembank.files.spreadsheets import csv_chunks
from itembank.files.tables import Table, as_header

_OTHER_TYPE = re.compile(
    "essay|open|poll|short|numeri|match|true|check ?box|multi(ple)?.?(select|answer|response)", re.I
)


@dataclass(frozen=True, slots=True)
class _Row:
    question: Question  # without its choices
    key: str
    options: dict[int, str]
    also_right: list[str]
    feedback: dict[int, str]
    readings: Readings | None  # none if the columns say that the options are all wrong


def is_header(header: list[str]) -> bool:
    return find_columns(header) is not None


def read_question_table(
    table: Table, tidy: Callable[[str], str], most_rows: int
) -> Iterator[Found]:
    columns = find_columns(table.header)
    assert columns
    found = (_row(line, cells, table.header, columns, tidy) for line, cells in table.rows)
    rows = list(islice(filter(None, found), most_rows))
    keyed = [row for row in rows if isinstance(row, _Row) and row.readings is not None]
    habits = {"label"} if columns.is_kahoot else {_habit(row) for row in keyed} - {""}
    # "Answer, Option 1, Option 2", where no answer is ever among the options.
    are_all_wrong = len(keyed) > 1 and habits == {"apart"}
    for row in rows:
        if not isinstance(row, _Row):
            yield row
        elif row.readings is None or are_all_wrong:
            yield _with_choices(row, [row.key], frozenset())
        else:
            yield _keyed(row, row.readings, habits)


def _row(
    line: int, raw: list[str], header: list[str], columns: Columns, tidy: Callable[[str], str]
) -> _Row | Skipped | None:
    def cell(place: int | None) -> str:
        return tidy(raw[place]) if place is not None and raw[place] else ""

    def series(places: Mapping[int, int], in_one_cell: int | None = None) -> dict[int, str]:
        if not places and in_one_cell is not None:
            return dict(enumerate(map(tidy, _listed(raw[in_one_cell])), 1))
        return {number: text for number, place in places.items() if (text := cell(place))}

    stem, key = cell(columns.stem), cell(columns.key)
    distractors = series(columns.distractors, columns.distractor_list)
    options = distractors or series(columns.options, columns.option_list)
    if raw[0].count('"') and not any(raw[1:]):
        return Skipped(line, MULTIPLE_CHOICE, raw[0], "A quotation mark is not closed.")
    if any(raw[len(header) :]):
        reason = "It has more cells than the header. Put text with a comma in quotation marks."
        return Skipped(line, MULTIPLE_CHOICE, stem, reason)
    if _OTHER_TYPE.match(type_ := cell(columns.type)):
        return Skipped(line, type_.lower()[:40], stem)
    if not key and not options:
        return Skipped(line, "description", stem, "It has no options.") if stem else None
    if (as_header(stem), as_header(key)) == (header[columns.stem], header[columns.key]):
        return None  # the header again, where two tables were joined
    if not key:
        return Skipped(line, MULTIPLE_CHOICE, stem, "Its answer is empty.")
    level = level_among([cell(columns.level)])
    paragraphs = [] if columns.passage is None else map(tidy, raw[columns.passage].split("\n\n"))
    excerpt = as_excerpt(cell(columns.passage_title), paragraphs, cell(columns.evidence))
    return _Row(
        Question(stem, (), cell(columns.explanation), level, line=line, excerpt=excerpt),
        key,
        options,
        list(series(columns.also_right).values()),
        series(columns.feedback),
        None if distractors else read_key(key, options),
    )


def _listed(cell: str) -> list[str]:
    """Options in one cell: "in | on | at", or "['in', 'on', 'at']" from a script."""
    if cell.startswith(('["', "['")) and cell.endswith(('"]', "']")):
        return re.split(r"""["'], ?["']""", cell[2:-2])
    separator = next((each for each in "\n|;,/" if each in cell), "\n")
    return [text for text in cell.split(separator) if text.strip()]


def _habit(row: _Row) -> str:
    """How this row gives its answer, if that is beyond doubt."""
    assert row.readings is not None
    as_text, as_label = row.readings
    if as_text and as_label:
        return ""
    return "text" if as_text else "label" if as_label or is_label(row.key) else "apart"


def _keyed(row: _Row, readings: Readings, habits: set[str]) -> Found:
    """Where a cell could be a letter or an option's text, the other rows decide."""
    right = readings.as_text or readings.as_label
    fault = "" if right else "is not one of its options"
    if readings.is_ambiguous and habits != {"text"}:
        right = readings.as_label
        if habits != {"label"} and row.key in row.options.values():  # "A" beside "a" is a letter
            fault = "could be an option’s place or its text. Give its place, as in “option B”"
    if fault:
        reason = f"Its answer, “{row.key[:40]}”, {fault}."
        return Skipped(row.question.line, MULTIPLE_CHOICE, row.question.stem, reason)
    return _with_choices(row, [], right)


def _with_choices(row: _Row, keys: list[str], right: frozenset[int]) -> Question:
    choices = [
        Choice(text, number in right, row.feedback.get(number, ""))
        for number, text in row.options.items()
    ]
    others = [Choice(text, True) for text in (*keys, *row.also_right)]
    if keys:
        return replace(row.question, choices=(*others, *choices))
    listed = (each for each in choices if each.is_right or each.text not in row.also_right)
    return replace(row.question, choices=(*listed, *others))


def write_csv(title: str, questions: Sequence[Question]) -> bytes:
    def feedback(question: Question) -> list[str]:
        texts = [choice.feedback for choice in question.choices if not choice.is_right]
        return texts if any(texts) else []

    def series(
        name: str, texts: Callable[[Question], list[str]]
    ) -> Iterator[tuple[str, Callable[[Question], str]]]:
        def nth(at: int) -> Callable[[Question], str]:
            return lambda question: "".join(texts(question)[at : at + 1])

        for at in range(max((len(texts(each)) for each in questions), default=0)):
            yield f"{name}_{at + 1}", nth(at)

    columns: dict[str, Callable[[Question], object]] = {
        "stem": lambda question: question.stem,
        "key": lambda question: question.key,
        **dict(series("also_right", lambda question: question.accepted[1:])),
        **dict(series("distractor", lambda question: question.distractors)),
        "explanation": lambda question: question.explanation,
        **dict(series("feedback", feedback)),
        "kind": lambda question: question.kind.value,
        "level": lambda question: question.level and question.level.name,
    }
    if any(question.excerpt for question in questions):
        columns |= {
            "passage_title": lambda question: question.excerpt and question.excerpt.title,
            "passage": lambda question: question.excerpt and question.excerpt.text,
            "evidence": lambda question: question.excerpt and question.excerpt.evidence,
        }
    return "".join(csv_chunks(columns, questions)).encode()
