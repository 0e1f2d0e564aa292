"""Write an export's tables into a folder, a batch of rows at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import batched
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from itembank.files.spreadsheets import unguarded
from tutor.research.export.codebook import files_in
from tutor.research.export.columns import ARROW_TYPES, Column, Columns, joined, mapped, of_rows
from tutor.research.export.schema import Field, Format, Table, Type

_ROWS_AT_ONCE = 20_000
_DATASHOPS_LONGEST = 255
_DATASHOPS_STAND_INS = str.maketrans({"\t": " ", "\n": " ", "\r": " ", '"': "''"})

type _Write = Callable[[Any], None]


class Files(ExitStack):
    """Every table has its files from the start, so an empty export is a whole one."""

    def __init__(self, folder: Path, formats: Collection[str]) -> None:
        super().__init__()
        self.formats, self.rows = formats, Counter[Table]()
        self._writers = defaultdict[Table, list[_Write]](list)
        for table, format_, name in files_in(formats):
            opened = _OPEN[format_](folder / name, table)
            self._writers[table].append(self.enter_context(opened))

    def write(self, table: Table, columns: Columns) -> None:
        """Only the table's own fields are written, so no working column can get out."""
        count = len(columns[table.names[0]])
        arrays = [
            _conformed(columns[each.name] if each.name in columns else pa.nulls(count), each)
            for each in table.fields
        ]
        batch = pa.record_batch(arrays, schema=_arrow_schema(table))
        self.rows[table] += count
        for write in self._writers[table] if count else ():
            write(batch)

    def write_rows(self, table: Table, rows: Iterable[Any]) -> None:
        """Dictionaries, or tuples in the order of the table's fields."""
        types = {each.name: ARROW_TYPES[each.type] for each in table.fields}
        for some in batched(rows, _ROWS_AT_ONCE):
            self.write(table, of_rows(some, types))


def _arrow_schema(table: Table) -> Any:
    return pa.schema(
        pa.field(each.name, ARROW_TYPES[each.type], each.is_optional) for each in table.fields
    )


def _conformed(column: Column, field: Field) -> Column:
    """CSV has no empty text that is not missing, so no format has."""
    column = column.cast(ARROW_TYPES[field.type])
    if field.is_optional and field.type in (Type.STRING, Type.TEXT):
        return pc.if_else(pc.equal(column, ""), None, column)
    return column


@contextmanager
def _parquet(path: Path, table: Table) -> Iterator[_Write]:
    with parquet.ParquetWriter(path, _arrow_schema(table)) as writer:
        yield writer.write_batch


def _csv(path: Path, table: Table) -> Any:
    return _delimited(path, table, "\ufeff", _guarded_column, delimiter=",")


def _datashop(path: Path, table: Table) -> Any:
    def plain(text: str) -> str:
        return _guarded(text.translate(_DATASHOPS_STAND_INS))[:_DATASHOPS_LONGEST]

    def plain_column(texts: Column) -> Column:
        return mapped(texts, plain, pa.string())

    return _delimited(path, table, "", plain_column, delimiter="\t", quoting_style="none")


_OPEN = {Format.CSV: _csv, Format.PARQUET: _parquet, Format.DATASHOP: _datashop}


@contextmanager
def _delimited(
    path: Path, table: Table, start: str, safe: Callable[[Column], Column], **dialect: str
) -> Iterator[_Write]:
    options = csv.WriteOptions(include_header=False, **dialect)
    written = {Type.TEXT: safe, Type.BOOLEAN: _as_digits, Type.DATETIME: _as_iso}

    def write(batch: Any) -> None:
        arrays = [
            written[field.type](column) if field.type in written else column
            for field, column in zip(table.fields, batch.columns, strict=True)
        ]
        csv.write_csv(pa.record_batch(arrays, table.names), file, options)

    with pa.output_stream(path, buffer_size=2**18) as file:
        file.write(f"{start}{options.delimiter.join(table.names)}\n".encode())
        yield write


def _guarded(text: str) -> str:
    """It needs an apostrophe just where a reader would take one off."""
    return f"'{text}" if unguarded(f"'{text}") == text else text


def _guarded_column(texts: Column) -> Column:
    starts_oddly = pc.invert(pc.utf8_is_alnum(pc.utf8_slice_codeunits(texts, 0, 1)))
    if not len(odd := texts.filter(starts_oddly)):
        return texts
    return pc.replace_with_mask(texts, starts_oddly, mapped(odd, _guarded, pa.string()))


def _as_digits(flags: Column) -> Column:
    return flags.cast(pa.int8())


def _as_iso(times: Column) -> Column:
    """Arrow's own strftime takes ten times as long."""
    spaced = times.cast(pa.timestamp("us")).cast(pa.string())
    return joined(pc.binary_replace_slice(spaced, 10, 11, "T"), "Z")
