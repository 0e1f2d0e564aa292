"""Work on whole columns with Arrow. A Python object for each cell would be several times slower."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import batched
from typing import Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
from django.db import connection

from tutor.research.export.schema import Type

Column = Any  # an Arrow array
type Columns = Mapping[str, Column]

ARROW_TYPES = {
    Type.STRING: pa.string(),
    Type.TEXT: pa.string(),
    Type.INTEGER: pa.int64(),
    Type.NUMBER: pa.float64(),
    Type.BOOLEAN: pa.bool_(),
    Type.DATE: pa.date32(),
    Type.DATETIME: pa.timestamp("us", "UTC"),
    Type.ARRAY: pa.string(),
    Type.OBJECT: pa.string(),
}
# Both databases give these alike, and neither driver spends time on converting them.
_FETCHED_AS = {
    Type.BOOLEAN: Type.INTEGER,
    Type.DATE: Type.TEXT,
    Type.DATETIME: Type.TEXT,
    Type.ARRAY: Type.TEXT,
}


def select(fields: Mapping[str, tuple[Type, str]], rest: str) -> dict[str, Column]:
    """`fields` are each column's type and SQL. `rest` starts at FROM, and bounds the rows."""
    wanted = (
        f"CAST({sql} AS {_FETCHED_AS[type_]})" if type_ in _FETCHED_AS else sql
        for type_, sql in fields.values()
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(wanted)} {rest}")
        rows = cursor.fetchall()
    types = {name: ARROW_TYPES[_FETCHED_AS.get(t, t)] for name, (t, _) in fields.items()}
    return {name: _parsed(column, fields[name][0]) for name, column in of_rows(rows, types).items()}


def _parsed(column: Column, type_: Type) -> Column:
    if type_ == Type.DATETIME:  # PostgreSQL ends it with the connection's zone, which is UTC
        column = pc.replace_substring(column, "+00", "").cast(pa.timestamp("us"))
    return column.cast(ARROW_TYPES[type_])


def of_rows(rows: Sequence[Any], types: Mapping[str, Any]) -> dict[str, Column]:
    """The rows are tuples in the order of `types`, or dictionaries."""
    return dict(zip(types, pa.array(rows, pa.struct(types)).flatten(), strict=True))


def taken(columns: Columns, places: Column) -> dict[str, Column]:
    return {name: column.take(places) for name, column in columns.items()}


def kept(columns: Columns, mask: Column) -> dict[str, Column]:
    return {name: column.filter(mask) for name, column in columns.items()}


def sorted_by(columns: Columns, *names: str) -> dict[str, Column]:
    keys = pa.table({name: columns[name] for name in names})
    return taken(columns, pc.sort_indices(keys, [(name, "ascending") for name in names]))


def looked_up(keys: Column, among: Column, values: Column) -> Column:
    """Null for a key that is not there."""
    return values.take(pc.index_in(keys, among))


def mapped(column: Column, change: Callable[[Any], Any], type_: Any) -> Column:
    """`change` is called once for each different value."""
    coded = column.dictionary_encode()
    return pa.array(map(change, coded.dictionary.to_pylist()), type_).take(coded.indices)


def numbered(first: int, count: int) -> Column:
    return pa.array(np.arange(first, first + count))


def joined(*parts: Column | str) -> Column:
    return pc.binary_join_element_wise(*parts, "")


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


@contextmanager
def no_collecting() -> Iterator[None]:
    """A batch's rows hold no cycles, and searching them for some took a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def in_batches(ids: Iterable[int]) -> Iterator[tuple[int, ...]]:
    return batched(sorted(ids), 2_000)
