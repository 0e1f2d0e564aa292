"""How long sessions were, how they went, and how many were finished."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd
from django.db.models import QuerySet

from tutor.practice.models import Answer, Session
from tutor.research.results.frames import frame, median, rate
from tutor.research.results.tables import Cell, Rows, Table
from tutor.research.statistics.rates import estimate
from tutor.studies.design.timetable import Appointment, Status

_SESSIONS = {
    "session": "pk",
    "number": "visit__number",
    "purpose": "purpose",
    "started_at": "started_at",
    "answered": "answered",
    "length": "length",
}
_HEADINGS = ["Session", "Completed", "Accuracy", "Answers", "Minutes", "Seconds an item"]
_MEDIANS = "Answers, minutes and seconds are medians. Minutes include any pauses."
_ATTENDANCE = (Status.ON_TIME, Status.LATE, Status.MISSING)


def sessions_frame(answers: QuerySet[Answer]) -> pd.DataFrame:
    theirs = Session.objects.filter(pk__in=answers.order_by().values("showing__session"))
    found = frame(theirs, _SESSIONS)
    return found.assign(started_at=pd.to_datetime(found["started_at"], utc=True))


def class_sessions(answers: pd.DataFrame) -> Table:
    rows = []
    for purpose, own in answers.groupby("purpose"):
        sessions = own.drop_duplicates("session")
        completed = estimate(sessions["answered"] >= sessions["length"], sessions["learner"])
        rows.append([str(purpose).capitalize(), completed, *_figures(own)])
    return Table("sessions", "Sessions", _MEDIANS, _HEADINGS, rows)


def study_sessions(
    answers: pd.DataFrame, timetables: Sequence[Sequence[Appointment]]
) -> list[Table]:
    sessions: Rows = []
    attendance: Rows = []
    for number, appointments in enumerate(zip(*filter(None, timetables), strict=True), 1):
        over = [each for each in appointments if each.is_over and each.status != Status.CANCELLED]
        finished = [bool(each.sat and each.sat.is_finished) for each in over]
        own, statuses = (
            answers[answers["number"] == number],
            Counter(a.status for a in appointments),
        )
        sessions.append([f"Session {number}", estimate(finished, range(len(over))), *_figures(own)])
        attendance.append([f"Session {number}", *(statuses[each] for each in _ATTENDANCE)])
    note = f"Completion is among those whose time for the session is over. {_MEDIANS}"
    headings = ["Session", *(each.capitalize() for each in _ATTENDANCE)]
    return [
        Table("sessions", "Sessions", note, _HEADINGS, sessions),
        Table(
            "attendance", "Attendance", "Late is begun after the first day.", headings, attendance
        ),
    ]


def _figures(answers: pd.DataFrame) -> list[Cell]:
    sessions = answers.groupby("session")
    seconds = (sessions["answered_at"].max() - sessions["started_at"].min()).dt.total_seconds()
    medians = sessions["answered"].max(), seconds / 60, answers["latency_ms"] / 1000
    return [rate(answers), *map(median, medians)]
