"""The one reader of CSV, TSV and xlsx tables, as people really save them."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from jobs.errors import ReadableError

Row = tuple[int, list[str]]  # a line number and its cells

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20

csv.field_size_limit(2_000_000)  # a cell may hold an essay


class TableError(ReadableError):
    pass


@dataclass(frozen=True)
class Table:
    header: list[str]  # lower case, with only letters and digits
    rows: Iterator[Row]

    def column(self, names: Iterable[str]) -> int | None:
        return next((self.header.index(name) for name in names if name in self.header), None)

    def records(self, columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row by field; `columns` gives the headers that a field may have."""
        places = {field: self.column(names) for field, names in columns.items()}
        for line, cells in self.rows:
            yield line, {field: "" if at is None else cells[at] for field, at in places.items()}


IsHeader = Callable[[list[str]], bool]


def has_columns(*columns: Sequence[str]) -> IsHeader:
    return lambda header: all(set(names) & set(header) for names in columns)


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
    import openpyxl

    try:
        if most_unpacked and unpacked_size(file) > most_unpacked:
            raise TableError("The spreadsheet is too large when unpacked.")
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    except TableError:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl share no base class
        raise TableError("The file is damaged, or is not an xlsx spreadsheet.") from error
    return next(filter(None, (_below_header(_cells(sheet), is_header) for sheet in sheets)), None)


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare every sheet to be one cell
    try:
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, ["" if cell is None else str(cell) for cell in cells]
    except Exception as error:
        raise TableError("The spreadsheet is damaged.") from error


def unpacked_size(archive: IO[bytes] | Path) -> int:
    return sum(part.file_size for part in ZipFile(archive).filelist)


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A stray quote mark spoils its own line at most, and never swallows those after it."""
    unread, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, ""):
            taken.append(line)
            yield line

    number, is_tsv = 1, delimiter == "\t"
    while True:
        try:
            reader = csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=not is_tsv, strict=True
            )
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Programs write TSV unquoted. Elsewhere, one cell makes the caller name the line.
            cells = taken[0].split("\t") if is_tsv else [taken[0]]
        yield number, cells
        number += len(taken)
        taken.clear()


def _below_header(rows: Iterator[Row], is_header: IsHeader) -> Table | None:
    for _, cells in islice(rows, _LINES_ABOVE_HEADER):
        header = [re.sub(r"[\W_]+", "", cell.casefold()) for cell in cells]
        if is_header(header):
            return Table(header, _filled(rows, len(header)))
    return None


def _filled(rows: Iterator[Row], width: int) -> Iterator[Row]:
    for line, cells in rows:
        if any(cell.strip() for cell in cells):
            yield line, [cell.strip() for cell in cells] + [""] * (width - len(cells))
