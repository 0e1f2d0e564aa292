"""The one reader of CSV, TSV and xlsx tables, as people really save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from itembank.files.decoding import decode
from itembank.files.zips import unpacks_within
from jobs.errors import ReadableError

type Row = tuple[int, list[str]]  # a line number and its cells

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how such files begin

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_RETURN = "_x000D_"  # how Excel stores the carriage return of a pasted line break

csv.field_size_limit(2_000_000)  # a cell may hold an essay


class TableError(ReadableError):
    pass


@dataclass(frozen=True)
class Table:
    header: list[str]  # lower case, with only letters and digits
    rows: Iterator[Row]

    def column(self, names: Iterable[str]) -> int | None:
        return next((self.header.index(name) for name in names if name in self.header), None)

    def repeats_header(self, cells: Sequence[str]) -> bool:
        """As on a second page, or where two tables were joined."""
        return all(as_header(cell) == name for cell, name in zip(cells, self.header, strict=False))

    def records(
        self, columns: Mapping[str, Sequence[str]], *, strict: bool = False
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row by field; `columns` gives the headers that a field may have.

        `strict` refuses a row that is wider than the header, since its cells may have shifted.
        """
        places = {field: self.column(names) for field, names in columns.items()}
        for line, cells in self.rows:
            if strict and any(cells[len(self.header) :]):
                raise TableError(
                    f"Line {line} has more columns than the header. "
                    "Put quote marks round text that has a comma."
                )
            if not self.repeats_header(cells):
                yield line, {name: "" if at is None else cells[at] for name, at in places.items()}


type IsHeader = Callable[[list[str]], bool]


def has_columns(*columns: Sequence[str]) -> IsHeader:
    return lambda header: all(set(names) & set(header) for names in columns)


def read_table(
    data: bytes, is_header: IsHeader, most_unpacked: int, encoding: str = ""
) -> Table | None:
    """Its bytes say what kind of file it is, since its name may not."""
    if _is_xlsx(data):
        return xlsx_table(BytesIO(data), is_header, most_unpacked)
    return text_table(_lines(data, encoding), is_header)


def read_rows(data: bytes, most_unpacked: int, encoding: str = "") -> Iterator[Row]:
    """The filled rows of a table with no header, or of a workbook's first sheet."""
    if _is_xlsx(data):
        sheets = _sheets(BytesIO(data), most_unpacked)[:1]  # a workbook of charts has none
        return _filled(chain.from_iterable(map(_cells, sheets)), 0)
    lines = _lines(data, encoding).readlines()
    top = "".join(lines[:_LINES_ABOVE_HEADER])
    return _filled(_split(lines, max(_DELIMITERS, key=top.count)), 0)


def as_header(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())


def text_table(lines: Iterable[str], is_header: IsHeader) -> Table | None:
    """The delimiter is the one that makes a header appear. `lines` keep their endings."""
    lines = iter(lines)
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    for delimiter in _DELIMITERS:
        if _below_header(_split(top, delimiter), is_header):
            return _below_header(_split(chain(top, lines), delimiter), is_header)
    return None


def xlsx_table(
    file: IO[bytes] | Path, is_header: IsHeader, most_unpacked: int | None = None
) -> Table | None:
    """The first sheet that has the header."""
    sheets = _sheets(file, most_unpacked)
    return next(filter(None, (_below_header(_cells(sheet), is_header) for sheet in sheets)), None)


def _is_xlsx(data: bytes) -> bool:
    if data.startswith(OLD_OFFICE):
        raise TableError("The file is an old xls file, or has a password. Save it as xlsx or CSV.")
    return data.startswith(ZIP)


def _lines(data: bytes, encoding: str) -> StringIO:
    return StringIO(decode(data, encoding), newline=None)


def _sheets(file: IO[bytes] | Path, most_unpacked: int | None) -> Sequence[Any]:
    import openpyxl

    try:
        if most_unpacked and not unpacks_within(file, most_unpacked):
            raise TableError("The spreadsheet is too large when unpacked.")
        return openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    except TableError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no base class
        raise TableError("The file is damaged, or is not an xlsx spreadsheet.") from error


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare every sheet to be one cell
    try:
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, ["" if cell is None else str(cell).replace(_RETURN, "") for cell in cells]
    except Exception as error:
        raise TableError("The spreadsheet is damaged.") from error


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A stray quote mark spoils its own line at most, and never swallows those after it."""
    unread, again, taken = iter(lines), list[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(unread, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            cells = _first_record(feed(), delimiter)
        except csv.Error:
            if len(taken) > 1:  # the quote mark that showed up the stray one may open a real cell
                again.append(taken.pop())
            yield from enumerate((_alone(line, delimiter) for line in taken), number)
        else:
            if not taken:
                return
            yield number, cells
        number += len(taken)
        taken.clear()


def _alone(line: str, delimiter: str) -> list[str]:
    try:
        return _first_record([line], delimiter)
    except csv.Error:
        # Programs write TSV unquoted. Elsewhere, one cell makes the caller name the line.
        return line.split("\t") if delimiter == "\t" else [line]


def _first_record(lines: Iterable[str], delimiter: str) -> list[str]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    return next(reader, [])


def _below_header(rows: Iterator[Row], is_header: IsHeader) -> Table | None:
    for _, cells in islice(rows, _LINES_ABOVE_HEADER):
        header = [as_header(cell) for cell in cells]
        if is_header(header):
            return Table(header, _filled(rows, len(header)))
    return None


def _filled(rows: Iterator[Row], width: int) -> Iterator[Row]:
    for line, cells in rows:
        if any(cell.strip() for cell in cells):
            yield line, [cell.strip() for cell in cells] + [""] * (width - len(cells))
