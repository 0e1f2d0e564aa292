"""Patterns as a table that a researcher can read and edit."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from io import StringIO
from pathlib import Path

from generation.limits import Limits, read_bounded
from generation.reading.classes.clusters import CLASSES
from generation.reading.patterns.pattern import (
    ANSWER,
    SLOT,
    TOP,
    WH_PHRASE,
    Element,
    Pattern,
    Strength,
    is_phrase_slot,
    is_verb_slot,
)
from itembank.files.tables import TableError, has_columns, read_table
from jobs.errors import ReadableError

_HEADER = ("class", "question", "pattern", "links", "about", "type", "precision")
_LINK = re.compile(r"(\w+)>(\d+)")


def write_patterns(patterns: Iterable[Pattern]) -> str:
    text = StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([_HEADER, *map(_row, patterns)])
    return text.getvalue()


def load_patterns(path: Path, limits: Limits | None = None) -> list[Pattern]:
    limits = limits or Limits()
    columns = {name: (name,) for name in _HEADER}
    try:
        with path.open("rb") as file:
            data = read_bounded(file, limits)
        table = read_table(data, has_columns(*columns.values()), limits.unpacked_bytes)
        if table is None:
            raise TableError(f"A patterns file needs the columns {', '.join(_HEADER)}.")
        if patterns := [_pattern(line, row) for line, row in table.records(columns)]:
            return patterns
        raise TableError("The file has no patterns.")
    except OSError as error:
        raise TableError(f"{path.name} cannot be read: {error.strerror}.") from error
    except ReadableError as error:
        raise TableError(f"{path.name}: {error}") from error


def _row(pattern: Pattern) -> tuple[str, ...]:
    links = (TOP if e.relation == TOP else f"{e.relation}>{e.head + 1}" for e in pattern.elements)
    return (
        pattern.question_class,
        pattern.question,
        pattern.text,
        " ".join(links),
        pattern.about,
        pattern.strength,
        f"{pattern.precision:.3f}",
    )


def _pattern(line: int, row: dict[str, str]) -> Pattern:
    try:
        if row["class"] not in CLASSES:
            raise ValueError(f"“{row['class']}” is not one of Li and Roth's classes")
        if row["type"] not in list(Strength):
            raise ValueError("the type must be strong, inflected or weak")
        if not re.fullmatch(r"0|0?[.,]\d+|1(?:[.,]0+)?", row["precision"]):
            raise ValueError("the precision must be a number from 0 to 1")
        elements = _elements(row["pattern"].split(), row["links"].split())
        _check_slots(row["question"], [element.text for element in elements])
        if row["about"] and "{NP}" not in row["question"]:
            raise ValueError("“about” needs a question with {NP}")
    except ValueError as error:
        raise TableError(f"On line {line}, {error}.") from error
    strength, precision = Strength(row["type"]), float(row["precision"].replace(",", "."))
    return Pattern(row["class"], row["question"], elements, row["about"], strength, precision)


def _elements(words: list[str], links: list[str]) -> tuple[Element, ...]:
    if len(links) != len(words) or links.count(TOP) != 1:
        raise ValueError(f"each word of the pattern needs a link, and just one must be “{TOP}”")
    elements = []
    for at, (word, link) in enumerate(zip(words, links, strict=True)):
        if link == TOP:
            elements.append(Element(word, TOP, at))
        elif (found := _LINK.fullmatch(link)) and found[1] != TOP:
            elements.append(Element(word, found[1], int(found[2]) - 1))
        else:
            raise ValueError(f"“{link}” is not a link such as “nsubj>2”")
    linked = {links.index(TOP)}
    for _ in elements:
        linked |= {at for at, element in enumerate(elements) if element.head in linked}
    if len(linked) < len(elements):
        raise ValueError(f"the links do not all lead to the “{TOP}”")
    return tuple(elements)


def _check_slots(question: str, words: list[str]) -> None:
    asked = re.findall(r"\{[^ ?]*", question)
    if unknown := [w for w in (*words, *asked) if w[0] == "{" and not SLOT.fullmatch(w)]:
        raise ValueError(f"“{unknown[0]}” is not a slot")
    if not WH_PHRASE.match(question) or not question.endswith("?"):
        raise ValueError("the question must start with a wh-phrase and end with “?”")
    if ANSWER in asked or _slots(words) != _slots([ANSWER, *asked]):
        raise ValueError(f"the pattern must have {ANSWER} and the question's slots, once each")


def _slots(words: list[str]) -> Counter[str]:
    """A verb may have one form in the pattern and another in the question."""
    return Counter(
        w if is_phrase_slot(w) else "verb" for w in words if is_phrase_slot(w) or is_verb_slot(w)
    )
