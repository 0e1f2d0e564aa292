"""The columns of the answers, of their pairs, and of DataShop's transactions."""

from collections.abc import Iterator
from functools import partial

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from tutor.practice.progress import joined as joined_blanks
from tutor.practice.retention import Event
from tutor.research.cohorts import Cohort, Filters
from tutor.research.export.columns import Column, Columns, joined, kept, mapped, of_rows, taken
from tutor.research.export.tables import WITHHELD

_EVENT = "showing user local_day correct unseen usage_id pattern_id mode".split()
_CHOICE = pa.struct({"chosen": pa.string(), "chosen_option_id": pa.int64()})
_PAIR = {
    "first": pa.int64(),
    "check": pa.int64(),
    "measure": pa.string(),
    "match": pa.string(),
    "delay_days": pa.int64(),
    "exposures_between": pa.int64(),
    "typed": pa.bool_(),
}


def within_dates(answers: Columns, filters: Filters) -> dict[str, Column]:
    if not (filters.since or filters.until):
        return dict(answers)
    return kept(answers, mapped(answers["local_day"], filters.has_day, pa.bool_()))


def choices(responses: Column, with_typed_text: bool) -> dict[str, Column]:
    found = mapped(responses, partial(_choice, with_typed_text=with_typed_text), _CHOICE)
    return dict(zip(_CHOICE.names, found.flatten(), strict=True))


def _choice(stored: str, with_typed_text: bool) -> tuple[str, int | None]:
    """What is typed may be anything, such as the learner's name."""
    responses = orjson.loads(stored)
    texts = [
        each["text"] if each["option"] or with_typed_text or not each["text"] else WITHHELD
        for each in responses
    ]
    return joined_blanks(texts), responses[0]["option"] if len(responses) == 1 else None


def pairs(cohort: Cohort, histories: Columns, answers: Columns) -> dict[str, Column]:
    """`answers` are those of `histories` that are in the export."""
    rows = [
        (p.first.answer, p.check.answer, p.measure, p.match, p.delay_days, p.exposures, p.is_typed)
        for p in cohort.pairs_among(_events(histories))
    ]
    found = of_rows(rows, _PAIR)
    wanted = {name: answers[name] for name in ("answer_id", "cohort", "learner", "correct")}
    first, check = (pc.index_in(found[each], answers["showing"]) for each in ("first", "check"))
    of_check = taken(wanted, check)
    return found | {
        "first_answer_id": answers["answer_id"].take(first),
        "check_answer_id": of_check["answer_id"],
        "cohort": of_check["cohort"],
        "learner": of_check["learner"],
        "check_correct": of_check["correct"],
    }


def _events(histories: Columns) -> Iterator[Event]:
    columns = kept({name: histories[name] for name in _EVENT}, histories["usage_id"].is_valid())
    lists = (each.to_numpy(zero_copy_only=False).tolist() for each in columns.values())
    return map(Event._make, zip(*lists, strict=True))


def transactions(answers: Columns) -> dict[str, Column]:
    def always(text: str) -> Column:
        return pa.repeat(text, len(answers["answer_id"]))

    item, number = (answers[name].cast(pa.string()) for name in ("item_id", "item_version"))
    return {
        "Row": answers["answer_id"],
        "Anon Student Id": answers["learner"],
        "Session Id": answers["session_id"],
        "Time": _to_the_second(answers["answered_at"]),
        "Time Zone": always("UTC"),
        "Student Response Type": always("ATTEMPT"),
        "Tutor Response Type": always("RESULT"),
        "Level (Unit)": answers["cohort"],
        "Problem Name": joined("item-", item, "-v", number),
        "Problem Start Time": _to_the_second(answers["displayed_at"]),
        "Step Name": answers["mode"],
        "Outcome": pc.if_else(answers["correct"], "CORRECT", "INCORRECT"),
        "Input": answers["chosen"],
        "Condition Name": answers["condition"],
        "Condition Type": pc.if_else(pc.equal(answers["condition"], ""), "", "study"),
        "KC(Default)": pc.coalesce(answers["pattern"], answers["kind"]),
        "Correct First Attempt": answers["correct"],
    }


def _to_the_second(times: Column) -> Column:
    return times.cast(pa.timestamp("s"), safe=False).cast(pa.string())
