"""The rows of the participants, and of their sessions."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tutor.accounts.models import User
from tutor.practice.models import Session
from tutor.research.cohorts import StudyCohort
from tutor.research.export.columns import ARROW_TYPES, Column, Columns, kept, of_rows
from tutor.research.export.histories import Batch
from tutor.research.export.tables import SESSIONS
from tutor.studies.schedule import timetables

type Row = dict[str, Any]

_OF_PARTICIPANT = ("number", "group", "consented_at", "guardian_consented_at")


def participant_rows(batch: Batch, answers: Columns) -> Iterator[Row]:
    cohort = batch.cohort
    if isinstance(cohort, StudyCohort):
        consents = cohort.participants().filter(user__in=batch.pseudonyms)
        found = {row["user"]: dict(row) for row in consents.values("user", *_OF_PARTICIPANT)}
    else:
        found = {user: {} for user in pc.unique(answers["user"]).to_pylist()}
    users = User.objects.filter(pk__in=found).values("pk", "first_language", "origin")
    for user in sorted(users, key=lambda user: batch.pseudonyms[user["pk"]]):
        names = {"learner": batch.pseudonyms[user["pk"]], "cohort": cohort.name}
        yield {**found[user["pk"]], **user, **names}


def session_columns(
    batch: Batch, sessions: Columns, answers: Columns, now: datetime
) -> dict[str, Column]:
    places, count = pc.index_in(answers["session"], sessions["session"]), len(sessions["session"])
    counted = {
        **sessions,
        "answers": pa.array(np.bincount(places, minlength=count)),
        "correct": pa.array(np.bincount(places.filter(answers["correct"]), minlength=count)),
    }
    if not isinstance(batch.cohort, StudyCohort):
        return kept(counted, pc.greater(counted["answers"], 0))
    sat = {(row["user"], row["session_number"]): row for row in pa.table(counted).to_pylist()}
    rows = _appointments(batch.cohort, batch.pseudonyms, sat, now)
    types = {each.name: ARROW_TYPES[each.type] for each in SESSIONS.fields}
    return of_rows(list(rows), types | {"session": pa.int64()})


def _appointments(
    cohort: StudyCohort, pseudonyms: dict[int, str], sat: dict[tuple[int, int], Row], now: datetime
) -> Iterator[Row]:
    """One with no answers goes by the day that it opens, or else by the one before it."""
    found = timetables(cohort.participants().filter(user__in=pseudonyms), now)
    unsat = {"purpose": Session.Purpose.STUDY, "answers": 0, "correct": 0}
    for participant, appointments in sorted(found, key=lambda each: each[0].pseudonym):
        day = participant.day_of(participant.consented_at)
        for each in appointments:
            day, row = each.opens_on or day, sat.get((participant.user_id, each.number), unsat)
            if row["answers"] or cohort.filters.has_day(day):
                yield row | {
                    "learner": participant.pseudonym,
                    "session_number": each.number,
                    "group": participant.group,
                    "opens_on": each.opens_on,
                    "closes_on": each.closes_on,
                    "status": each.status,
                }
