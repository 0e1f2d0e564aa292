"""Files for a spreadsheet program: accents survive, and nobody's text runs as a formula."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO, StringIO
from itertools import islice

type Columns[Record] = Mapping[str, Callable[[Record], object]]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_chunks[Record](columns: Columns[Record], records: Iterable[Record]) -> Iterator[str]:
    yield "\ufeff" + _lines([columns])
    rows = ([_cell(read(record)) for read in columns.values()] for record in records)
    while chunk := _lines(islice(rows, 500)):
        yield chunk


def xlsx_bytes(title: str, rows: Iterable[Sequence[object]], widths: Mapping[str, int]) -> bytes:
    """A cell of an xlsx file has a type, so its text needs no apostrophe to stay text."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book, file = Workbook(write_only=True), BytesIO()
    sheet = book.create_sheet(title)
    for column, width in widths.items():
        sheet.column_dimensions[column].width = width

    def guarded(value: object) -> object:
        if isinstance(value, str):
            value = _NOT_IN_XML.sub("\ufffd", value)
        if not (isinstance(value, str) and value.startswith((*_FORMULA_STARTS, "#"))):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type, cell.quotePrefix = "s", True  # the prefix holds when the cell is edited
        return cell

    for row in rows:
        sheet.append([guarded(value) for value in row])
    book.save(file)
    return file.getvalue()


def unguarded(cell: str) -> str:
    """A CSV cell's text, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    """Text that already looks guarded is guarded again, so that reading it back is exact."""
    return text.lstrip("'").startswith(_FORMULA_STARTS)


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and _needs_guard(value):
        return "'" + value
    return value
