"""A participant sits a session. The everyday scheduler neither chooses its items nor learns."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max

from itembank.transactions import writing
from tutor.practice.answering import Tap, UnknownOptionError, UnknownShowingError
from tutor.practice.models import IDLE_LIMIT, Answer, Session, Showing
from tutor.practice.sessions import hold_progress
from tutor.studies.enrolling import release
from tutor.studies.models import Participant, Visit
from tutor.studies.planning import planned_showings
from tutor.studies.schedule import timetable_of


class Answered(NamedTuple):
    answer: Answer
    session: Session
    next: Showing | None


def take_up(participant: Participant, now: datetime) -> tuple[Session, Showing] | None:
    """The session that is open to them, and its next question."""
    with writing():
        hold_progress(participant.user)
        visit = _visit_under_way(participant, now) or _begin(participant, now)
        if not visit or not (showing := _next_in(visit.session)):
            return None
        Showing.objects.filter(pk=showing.pk, displayed_at=None).update(displayed_at=now)
    return visit.session, showing


def answer(participant: Participant, tap: Tap) -> Answered:
    """A showing that has an answer already keeps it, and that is returned."""
    with writing():
        ability = hold_progress(participant.user).ability.mean
        visit = _visit_under_way(participant, tap.now)
        showing = _next_in(visit.session) if visit else None
        if visit and showing and showing.pk == tap.showing:
            stored = _store(participant, showing, tap, ability)
            _count(visit, tap.now)
            return Answered(stored, visit.session, _next_in(visit.session))
    theirs = Answer.objects.filter(showing__session__visit__participant=participant)
    if not (earlier := theirs.filter(showing__pk=tap.showing).first()):
        raise UnknownShowingError
    return Answered(earlier, visit.session if visit else earlier.showing.session, showing)


def _visit_under_way(participant: Participant, now: datetime) -> Visit | None:
    """Midnight on its last day does not stop somebody who is in the middle of it."""
    visit = participant.visits.select_related("session").order_by("number").last()
    if not (participant.is_active and visit and not visit.session.ended_at):
        return None
    is_at_work = visit.session.answered and now - visit.session.active_at <= IDLE_LIMIT
    return visit if is_at_work or participant.day_of(now) <= visit.closes_on else None


def _begin(participant: Participant, now: datetime) -> Visit | None:
    due = next((each for each in timetable_of(participant, now) if each.is_open), None)
    if not (participant.is_active and due and due.closes_on):
        return None
    learner, showings = participant.user, planned_showings(participant, due.number)
    session = Session.objects.create(
        learner=learner,
        purpose=Session.Purpose.STUDY,
        banks=[],
        length=len(showings),
        started_at=now,
        active_at=now,
    )
    alike = learner.showings.filter(fingerprint__in=[each.fingerprint for each in showings])
    seen = set(alike.exclude(displayed_at=None).values_list("fingerprint", flat=True))
    last = learner.showings.aggregate(last=Max("position"))["last"] or 0
    for position, showing in enumerate(showings, last + 1):
        showing.session, showing.learner, showing.position = session, learner, position
        showing.is_unseen = showing.fingerprint not in seen
    Showing.objects.bulk_create(showings)
    return participant.visits.create(number=due.number, session=session, closes_on=due.closes_on)


def _next_in(session: Session) -> Showing | None:
    return (
        session.showings.filter(answer=None).select_related("version").order_by("position").first()
    )


def _store(participant: Participant, showing: Showing, tap: Tap, ability: float) -> Answer:
    options = showing.options
    if tap.typed or tap.place not in (None, *range(len(options))):
        raise UnknownOptionError
    chosen = None if tap.place is None else options[tap.place]
    displayed_at = tap.now - timedelta(milliseconds=tap.latency_ms or 0)
    Showing.objects.filter(pk=showing.pk, displayed_at=None).update(displayed_at=displayed_at)
    return Answer.objects.create(
        showing=showing,
        responses=[{"option": chosen and chosen.id, "text": chosen.text if chosen else ""}],
        is_correct=bool(chosen and chosen.is_accepted),
        answered_at=tap.now,
        time_zone=participant.time_zone,
        local_day=participant.day_of(tap.now),
        ability=ability,
        latency_ms=tap.latency_ms,
        first_language=participant.user.first_language,
        origin=participant.user.origin,
    )


def _count(visit: Visit, now: datetime) -> None:
    session, participant = visit.session, visit.participant
    session.answered, session.active_at = session.answered + 1, now
    if session.answered >= session.length:
        session.ended_at = now
        if visit.number > len(participant.study.delays):
            release(participant)
    session.save(update_fields=["answered", "active_at", "ended_at"])
