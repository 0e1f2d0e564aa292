"""The one reader of CSV, TSV and xlsx tables, as people really save them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from jobs.errors import ReadableError

Row = tuple[int, list[str]]  # a line number and its cells

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_OPEN_CELL = re.compile(r'"(?:[^"]|"")*+')
_QUOTED_CELL = re.compile(_OPEN_CELL.pattern + '"')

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
        if _below_header(_split(top, delimiter, lenient=True), is_header):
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
    for sheet in sheets:
        rows = (
            (line, ["" if cell is None else str(cell) for cell in cells])
            for line, cells in enumerate(sheet.iter_rows(values_only=True), 1)
        )
        if table := _below_header(rows, is_header):
            return table
    return None


def unpacked_size(archive: IO[bytes] | Path) -> int:
    return sum(part.file_size for part in ZipFile(archive).filelist)


def _split(lines: Iterable[str], delimiter: str, lenient: bool = False) -> Iterator[Row]:
    if delimiter == "\t":
        lines = map(_protect_bare_quotes, lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if not lenient:
            raise TableError(f"Line {line} has a quote mark that is never closed.") from error


def _protect_bare_quotes(line: str) -> str:
    """Programs write TSV unquoted, so a cell may start with a quote mark that is only text."""
    *cells, last = line.split("\t")
    return "\t".join(
        [_quoted(cell) for cell in cells]
        # A spreadsheet's last cell may be quoted and go on in the next line.
        + [last if _OPEN_CELL.fullmatch(last) else _quoted(last.rstrip("\r\n")) + "\n"]
    )


def _quoted(cell: str) -> str:
    is_bare = cell.startswith('"') and not _QUOTED_CELL.fullmatch(cell)
    return '"' + cell.replace('"', '""') + '"' if is_bare else cell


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
