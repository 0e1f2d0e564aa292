"""Plain SQL for the tap, the same on SQLite and PostgreSQL. The ORM would double its cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import batched
from typing import Any

from django.db import connection

# Of a showing `s`: it is not a study's.
IS_EVERYDAY = "(SELECT purpose FROM practice_session WHERE id = s.session_id) != 'study'"

_ROWS_AT_ONCE = 4_000  # SQLite allows 32,766 values in a statement


def run(sql: str, values: Mapping[str, Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def stream(sql: str, values: Mapping[str, Any]) -> Iterator[Any]:
    """For more rows than should be held at once."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(sql, values)
        while rows := cursor.fetchmany(_ROWS_AT_ONCE):
            yield from rows


def listed(ids: Iterable[int]) -> str:
    """For `IN (…)`, which must not be empty."""
    return ", ".join(f"{each:d}" for each in ids) or "NULL"


def upsert(
    table: str,
    keys: Sequence[str],
    values: Sequence[str],
    rows: Sequence[Sequence[Any]],
    adds: bool = False,
) -> None:
    """A row that exists takes the new values, or has them added to its own."""
    blank = f"({', '.join(['%s'] * (len(keys) + len(values)))})"
    change = (
        "{column} = {table}.{column} + excluded.{column}"
        if adds
        else "{column} = excluded.{column}"
    )
    changes = (change.format(table=table, column=column) for column in values)
    ending = f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(changes)}"
    with connection.cursor() as cursor:
        for some in batched(rows, _ROWS_AT_ONCE):
            cursor.execute(
                f"INSERT INTO {table} ({', '.join([*keys, *values])}) "
                f"VALUES {', '.join([blank] * len(some))} {ending}",
                [value for row in some for value in row],
            )


def moment(time: datetime) -> Any:
    """In the form in which the ORM stores it."""
    return connection.ops.adapt_datetimefield_value(time)


def for_update() -> str:
    return "" if connection.vendor == "sqlite" else "FOR UPDATE"
