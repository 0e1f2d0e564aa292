"""Participants' timetables, from their stored answers."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Max, Min, QuerySet

from tutor.studies.design.timetable import Appointment, Sat, timetable
from tutor.studies.models import Participant, Visit

_DAY = "session__showings__answer__local_day"


def timetables(
    participants: QuerySet[Participant], now: datetime
) -> list[tuple[Participant, list[Appointment]]]:
    """In order of enrolment. A rater has none, nor has somebody who waits for a guardian."""
    visits = Visit.objects.filter(participant__in=participants, session__answered__gt=0)
    rows = visits.values_list("participant", "number", "session__answered", "session__length")
    sat = defaultdict[int, dict[int, Sat]](dict)
    for whose, number, answered, length, first, last in rows.annotate(Min(_DAY), Max(_DAY)):
        sat[whose][number] = Sat(first, last, answered, answered >= length)
    in_order = participants.select_related("study").order_by("number")
    return [(each, _timetable(each, sat[each.pk], now)) for each in in_order]


def timetable_of(participant: Participant, now: datetime) -> list[Appointment]:
    return timetables(Participant.objects.filter(pk=participant.pk), now)[0][1]


def _timetable(participant: Participant, sat: dict[int, Sat], now: datetime) -> list[Appointment]:
    study = participant.study
    if study.is_rating or participant.awaits_guardian:
        return []
    joined_on = participant.day_of(participant.guardian_consented_at or participant.consented_at)
    first_day = max(joined_on, study.starts_on or joined_on)
    today = participant.day_of(study.ended_at or now)
    return timetable(first_day, study.delays, study.days_late, sat, today, bool(study.ended_at))
