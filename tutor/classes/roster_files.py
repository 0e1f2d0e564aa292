"""Read a class list: a table with a header, or a plain list of names."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from itembank.files.characters import INVISIBLE
from itembank.files.tables import (
    Row,
    Table,
    TableError,
    as_header,
    has_columns,
    read_rows,
    read_table,
)
from itembank.languages import LANGUAGES, language_code

LONGEST = 60  # a name or an id

_NAME = "name fullname studentname pupilname learnername displayname nombrecompleto nombre".split()
_PERSON = "names student students pupil pupils learner learners".split()
_FIRST = "firstname firstnames first givenname givennames forename forenames prénom vorname".split()
_LAST = "lastname last surname surnames familyname apellido apellidos nom nachname".split()
_LANGUAGE = "firstlanguage l1 language mothertongue nativelanguage homelanguage".split()
_ID = "schoolid studentid pupilid learnerid idnumber studentnumber admissionnumber upn id".split()
_COLUMNS = {
    "name": _NAME + _PERSON,
    "first": _FIRST,
    "last": _LAST,
    "language": _LANGUAGE,
    "id": _ID,
}
_HEADINGS = {heading for headings in _COLUMNS.values() for heading in headings}
# The surest first, because a title such as "Students" may stand above the real header.
_HEADERS = (has_columns(_NAME + _FIRST), has_columns(_PERSON + _LAST))

_KNOWN_LANGUAGES = dict(LANGUAGES)
_NO_LANGUAGE = {"", "na", "none", "unknown"}
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*•])\s+")
_TITLE = re.compile(r"\b(class|year|grade|group|roster|register|list)\b|:$", re.IGNORECASE)
_INVISIBLE = re.compile(f"[{INVISIBLE}]")


class Pupil(NamedTuple):
    line: int
    name: str
    first_language: str = ""
    school_id: str = ""


class Roster(NamedTuple):
    pupils: list[Pupil]
    notes: list[str]  # on what was not used


def read_roster(data: bytes, *, most: int, most_unpacked: int, encoding: str = "") -> Roster:
    """Raises a ReadableError that names the cause and the line."""
    notes: list[str] = []
    tables = (read_table(data, is_header, most_unpacked, encoding) for is_header in _HEADERS)
    if table := next(filter(None, tables), None):
        found = _from_table(table, notes)
    else:
        found = _from_list(read_rows(data, most_unpacked, encoding))
    pupils = [_checked(pupil) for pupil in islice(found, most + 1)]
    if len(pupils) > most:
        raise TableError(f"The list is too long: the limit is {most:,} learners in one import.")
    if not pupils:
        raise TableError("The list has no names.")
    _check_ids(pupils)
    return Roster(pupils, notes)


def as_csv(pupils: Iterable[Pupil]) -> str:
    """A clean copy, which reads back as the same pupils."""
    text = StringIO()
    csv.writer(text).writerows([Pupil._fields[1:], *(pupil[1:] for pupil in pupils)])
    return text.getvalue()


def _from_table(table: Table, notes: list[str]) -> Iterator[Pupil]:
    places = {field: table.column(headings) for field, headings in _COLUMNS.items()}
    if places["name"] is None and places["first"] is None:
        raise TableError("The header has no column for the first name. Call it “First name”.")
    used = set(places.values())
    if unused := [each for at, each in enumerate(table.header) if each and at not in used]:
        notes.append(f"These columns are not used: {', '.join(unused)}.")
    for heading in _HEADINGS:
        if table.header.count(heading) > 1:
            raise TableError(f"The header has two columns called “{heading}”. Remove one.")
    unknown: dict[str, int] = {}
    for line, cells in table.rows:
        if table.repeats_header(cells):
            continue
        row = {field: "" if at is None else _tidy(cells[at]) for field, at in places.items()}
        if as_header(row["name"] or row["first"]) == "total":
            notes.append(f"Line {line} is a total, and is left out.")
            continue
        if any(cells[len(table.header) :]):
            raise TableError(
                f"Line {line} has more columns than the header. "
                "Put quote marks round a name that has a comma."
            )
        language = _language(row["language"])
        if language is None:
            unknown.setdefault(row["language"], line)
        yield Pupil(line, _whole_name(row), language or "", row["id"].removesuffix(".0"))
    notes.extend(
        f"Line {line}: “{text}” is not a language that Clozewise lists, so it is left empty."
        for text, line in islice(unknown.items(), 10)
    )


def _from_list(rows: Iterator[Row]) -> Iterator[Pupil]:
    for number, (line, cells) in enumerate(rows):
        name, *others = [_tidy(cell) for cell in cells if cell]
        if others:
            raise TableError(
                f"Line {line} has several columns, and no header says which is the name. "
                "Put a line such as “Name, Language” or “Last name, First name” at the top."
            )
        if number == 0 and _TITLE.search(name):
            raise TableError(
                f"Line {line}, “{name}”, looks like a title. "
                "Remove it, or put a line that says “Name” above the names."
            )
        yield Pupil(line, _LIST_MARK.sub("", name))


def _whole_name(row: dict[str, str]) -> str:
    """Beside "Surname", a column "Name" may hold the first name or the whole, and so on."""
    name, first, last = row["name"], row["first"], row["last"]
    if first and last:
        return f"{first} {last}"
    if f" {first or last} ".casefold() in f" {name} ".replace(",", " ").casefold():
        return name
    return " ".join(filter(None, (first, name, last)))


def _language(text: str) -> str | None:
    if as_header(text) in _NO_LANGUAGE:
        return ""
    try:
        code = language_code(text)
    except ValueError:
        return None
    return code if code in _KNOWN_LANGUAGES else None


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _checked(pupil: Pupil) -> Pupil:
    line, name, _, school_id = pupil
    if not name:
        raise TableError(f"Line {line} has no name.")
    if len(name) > LONGEST or len(school_id) > LONGEST:
        raise TableError(f"Line {line} has a name or an id of more than {LONGEST} characters.")
    if name.count('"') % 2:
        raise TableError(f"Line {line} has a quote mark that is not closed.")
    if (
        name.startswith("#")
        or re.search("[;@\x00-\x1f\ufffd]", name)
        or not any(map(str.isalpha, name))
    ):
        raise TableError(f"Line {line} has “{name}” in place of a name.")
    return pupil


def _check_ids(pupils: list[Pupil]) -> None:
    lines: dict[str, int] = {}
    for line, _, _, school_id in pupils:
        if school_id and (earlier := lines.setdefault(school_id, line)) != line:
            raise TableError(f"Lines {earlier} and {line} have the same id, “{school_id}”.")
