"""The figures of the results pages as tables. docs/reference/classes.md lists them."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

from itembank.files.spreadsheets import Columns, csv_chunks
from tutor.classes.members import Member
from tutor.practice.assignments import Standing
from tutor.practice.retention import Rate
from tutor.research.figures import Confusion, LearnerResult, Missed, Week, ranked


def weeks_csv(weeks: Iterable[Week]) -> Iterator[str]:
    columns: dict[str, Callable[[Week], object]] = {"week_of": lambda week: week.monday}
    for name in Week._fields[1:]:
        columns |= _rate_columns(attrgetter(name), f"{name}_")
    return csv_chunks(columns, weeks)


def missed_csv(missed: Iterable[Missed]) -> Iterator[str]:
    columns: Columns[Missed] = {
        "usage": lambda row: str(row.usage),
        "example": lambda row: row.example,
        **_rate_columns(attrgetter("rate")),
        "wrong_choices": lambda row: " | ".join(f"{t} × {n}" for t, n in row.wrong_choices),
    }
    return csv_chunks(columns, missed)


def confusions_csv(confusions: Iterable[Confusion]) -> Iterator[str]:
    columns: Columns[tuple[Confusion, str, int]] = {
        "key": lambda row: row[0].key,
        "chosen": lambda row: row[1],
        "times": lambda row: row[2],
        **_rate_columns(lambda row: row[0].rate, "key_"),
    }
    rows = ((each, *choice) for each in confusions for choice in ranked(each.wrong_choices))
    return csv_chunks(columns, rows)


def learners_csv(results: Iterable[LearnerResult], zone: ZoneInfo) -> Iterator[str]:
    columns: Columns[LearnerResult] = {
        "learner_id": lambda row: row.member.id,
        "learner": lambda row: row.member.label,
        **_rate_columns(attrgetter("rate")),
        **_rate_columns(attrgetter("latest"), "latest_"),
        "stuck": lambda row: row.is_stuck,
        "last_answer": lambda row: (at := row.answered_at) and f"{at.astimezone(zone):%F %R}",
    }
    return csv_chunks(columns, results)


def standings_csv(rows: Iterable[tuple[Member, Standing]]) -> Iterator[str]:
    columns: Columns[tuple[Member, Standing]] = {
        "learner_id": lambda row: row[0].id,
        "learner": lambda row: row[0].label,
        "finished": lambda row: row[1].is_done,
        "questions": lambda row: row[1].total,
        **_rate_columns(lambda row: row[1].rate),
    }
    return csv_chunks(columns, rows)


def _rate_columns(rate: Callable[[Any], Rate], prefix: str = "") -> Columns[Any]:
    return {
        f"{prefix}right": lambda row: rate(row).right,
        f"{prefix}total": lambda row: rate(row).total,
        f"{prefix}percent": lambda row: rate(row).percent,
    }
