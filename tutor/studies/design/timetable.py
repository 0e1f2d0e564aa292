"""When each of a participant's sessions opens, and whether it was sat in time."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    UPCOMING = "upcoming"
    DUE = "due"  # open, and not begun
    ON_TIME = "on time"  # begun on the day that it opened
    LATE = "late"
    MISSING = "missing"
    CANCELLED = "cancelled"  # the study ended first


class Sat(NamedTuple):
    first_day: date
    last_day: date
    answered: int
    is_finished: bool


class Appointment(NamedTuple):
    number: int
    status: Status
    opens_on: date | None = None  # None until the session before is over
    closes_on: date | None = None
    sat: Sat | None = None
    is_open: bool = False

    @property
    def is_over(self) -> bool:
        return not self.is_open and self.status != Status.UPCOMING


def timetable(
    first_day: date,
    delays: Sequence[int],
    days_late: int,
    sat: Mapping[int, Sat],
    today: date,
    has_ended: bool = False,
) -> list[Appointment]:
    """A delay runs from the last answer of the session before, or from when that opened.

    If the study has ended, `today` is the day that it did.
    """
    found = [_appointment(1, first_day, days_late, sat.get(1), today)]
    for number, delay in enumerate(delays, 2):
        last = found[-1]
        if found[0].status == Status.MISSING:  # there is nothing to follow up
            found.append(Appointment(number, Status.MISSING))
        elif last.is_over and last.opens_on and last.closes_on:
            opens_on = (last.sat.last_day if last.sat else last.opens_on) + timedelta(days=delay)
            if not (last.sat and last.sat.is_finished):
                opens_on = max(opens_on, last.closes_on + timedelta(days=1))
            found.append(_appointment(number, opens_on, days_late, sat.get(number), today))
        else:
            found.append(Appointment(number, Status.UPCOMING))
    return [_cut_short(each) for each in found] if has_ended else found


def _appointment(
    number: int, opens_on: date, days_late: int, sat: Sat | None, today: date
) -> Appointment:
    closes_on = opens_on + timedelta(days=days_late)
    is_open = opens_on <= today <= closes_on and not (sat and sat.is_finished)
    if sat:
        status = Status.LATE if sat.first_day > opens_on else Status.ON_TIME
    elif is_open:
        status = Status.DUE
    else:
        status = Status.UPCOMING if today < opens_on else Status.MISSING
    return Appointment(number, status, opens_on, closes_on, sat, is_open)


def _cut_short(appointment: Appointment) -> Appointment:
    is_lost = appointment.status in (Status.UPCOMING, Status.DUE)
    status = Status.CANCELLED if is_lost else appointment.status
    return appointment._replace(status=status, is_open=False)
