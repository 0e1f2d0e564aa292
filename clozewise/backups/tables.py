"""Any model's table as Arrow batches, which are the same whichever database they come from."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from django.db import connection
from django.db.migrations.state import ProjectState
from django.db.models import Field

MOMENT = pa.timestamp("us", "UTC")
ANY_FOLDER = Path("$CLOZEWISE_DATA")

# By the ending of a field's internal type. A UUID is its 32 digits, and JSON is its text.
_TYPES = {
    ("AutoField", "IntegerField"): pa.int64(),
    ("FloatField",): pa.float64(),
    ("BooleanField",): pa.bool_(),
    ("DateField",): pa.date32(),
    ("DateTimeField",): MOMENT,
    ("CharField", "TextField", "SlugField", "JSONField", "UUIDField"): pa.string(),
}
# As both databases are asked to give them and take them.
_PLAIN = {pa.bool_(): pa.int64(), pa.date32(): pa.string(), MOMENT: pa.string()}
_FIRST_ROWS, _MOST_ROWS, _BATCH_BYTES = 100, 20_000, 4_000_000


class Table(NamedTuple):
    name: str
    kinds: dict[str, str]  # each column's internal type in Django
    serial: str | None  # the column that numbers its rows

    @property
    def schema(self) -> pa.Schema:
        return pa.schema((column, _arrow_type(kind)) for column, kind in self.kinds.items())


def tables_of(state: ProjectState) -> list[Table]:
    """From the migrations and not from today's models, so that an older schema is read too."""
    options = [model._meta for model in state.apps.get_models(include_auto_created=True)]
    return [
        Table(
            each.db_table,
            {str(f.column): _kind(f) for f in each.local_concrete_fields if not f.generated},
            each.auto_field.column if each.auto_field else None,
        )
        for each in sorted(options, key=lambda each: each.db_table)
        if each.managed and not each.proxy
    ]


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def run(sql: str, *values: object) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.description else []


def read_batches(table: Table, columns: Iterable[str]) -> Iterator[pa.RecordBatch]:
    """`columns` are expressions for its plain values. A batch of long texts has fewer rows."""
    schema, size = table.schema, _FIRST_ROWS
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(columns)} FROM {quoted(table.name)}")
        while rows := cursor.fetchmany(size):
            arrays = map(_typed, zip(*rows, strict=True), schema.types, strict=True)
            batch = pa.record_batch(list(arrays), schema=schema)
            size = min(_MOST_ROWS, 1 + _BATCH_BYTES * len(rows) // batch.nbytes)
            yield batch


def plain(batch: pa.RecordBatch) -> pa.RecordBatch:
    return pa.record_batch([*map(_plain, batch.columns)], names=batch.schema.names)


def with_paths_moved(batch: pa.RecordBatch, table: Table, old: Path, new: Path) -> pa.RecordBatch:
    """A job names its upload by a full path, and a backup may be restored into any folder."""
    if table.name != "jobs_job":
        return batch
    states = batch["state"]
    for is_ascii in (True, False):  # SQLite's JSON has "é" escaped, and PostgreSQL's has not
        starts = [json.dumps(f"{each}/", ensure_ascii=is_ascii)[:-1] for each in (old, new)]
        states = pc.replace_substring(states, *starts)
    return batch.set_column(batch.schema.get_field_index("state"), "state", states)


def _kind(field: Field[Any, Any]) -> str:
    return _kind(field.target_field) if field.is_relation else field.get_internal_type()  # type: ignore[attr-defined]


def _arrow_type(kind: str) -> pa.DataType:
    for endings, type_ in _TYPES.items():
        if kind.endswith(endings):
            return type_
    raise NotImplementedError(f"A backup cannot hold a {kind} until it is added to {__name__}.")


def _typed(values: tuple[object, ...], type_: pa.DataType) -> pa.Array:
    array = pa.array(values, _PLAIN.get(type_, type_))
    return (array.cast(pa.timestamp("us")) if type_ == MOMENT else array).cast(type_)


def _plain(array: pa.Array) -> pa.Array:
    if array.type != MOMENT:
        return array.cast(_PLAIN.get(array.type, array.type))
    # SQLite compares times as text, and Django writes a whole second with no fraction.
    return pc.replace_substring(array.cast(pa.timestamp("us")).cast(pa.string()), ".000000", "")
