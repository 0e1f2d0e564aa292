"""Start a sitting, or take up the one that is under way."""

from datetime import date, datetime
from random import Random
from typing import Any

from itembank.content import Level
from itembank.starter import starter_bank
from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.classes.models import Assignment, Classroom
from tutor.practice.ability import starting_ability
from tutor.practice.assignments import standings_of
from tutor.practice.catalogue import Scope, StoredCatalogue
from tutor.practice.feedback import WITH_ITS_ITEM
from tutor.practice.models import IDLE_LIMIT, Answer, Session, Showing
from tutor.practice.progress import Progress, Reason
from tutor.practice.reserving import has_reservations
from tutor.practice.showings import Question, Sitting, new_question, open_question
from tutor.practice.state import read_progress, write_progress

GUESTS_LEVEL = Level.A2.value
ROUND = 10


def practise(
    learner: User,
    classroom: Classroom | None,
    now: datetime,
    today: date,
    random: Random,
    *,
    topic: str = "",
    assignment: Assignment | None = None,
) -> tuple[Sitting, Question | None]:
    """The same item on every device, until it is answered. None if there is nothing to show."""
    catalogue = catalogue_of(learner, classroom, topic, assignment)
    with writing():
        progress = hold_progress(learner, classroom.level if classroom else GUESTS_LEVEL)
        subject = {
            "learner": learner,
            "classroom": classroom,
            "topic": catalogue.topic,
            "assignment": assignment,
        }
        left = _questions_left(learner, assignment)
        session = _resume_or_start(subject, catalogue, left, now, is_new_day=progress.day != today)
        sitting = Sitting(
            session.pk,
            session.classroom_id,
            session.assignment_id,
            session.answered,
            session.length,
            catalogue,
        )
        if not left:
            return sitting, None
        if question := open_question(sitting, progress.on(today)):
            Showing.objects.filter(pk=question.id, displayed_at=None).update(displayed_at=now)
        return sitting, question or new_question(sitting, learner, progress, today, random, now)


def hold_progress(learner: User, level: int | None = None) -> Progress:
    """Read or begin their progress, and lock it: their other requests wait for this transaction."""
    first = Progress(starting_ability(level or GUESTS_LEVEL))
    write_progress(learner.pk, first, if_new=True)
    progress = read_progress(learner.pk, lock=True) or first
    if level and not progress.answers:  # such as a guest who only looked, and then joined a class
        write_progress(learner.pk, progress := first)
    return progress


def mistakes_in(sitting: Sitting) -> list[Answer]:
    wrong = Answer.objects.filter(showing__session=sitting.id, is_correct=False)
    return list(wrong.select_related(*WITH_ITS_ITEM).order_by("showing__position"))


def catalogue_of(
    learner: User,
    classroom: Classroom | None,
    topic: str = "",
    assignment: Assignment | None = None,
) -> StoredCatalogue:
    plain = Scope(has_reservations=has_reservations(learner.pk))
    if classroom is None:
        return StoredCatalogue(learner.pk, [starter_bank().pk], False, topic, plain)
    subscriptions = Classroom.banks.through.objects.filter(classroom=classroom)
    own = classroom.own_bank_id
    banks = sorted(subscriptions.values_list("bank_id", flat=True), key=lambda bank: bank != own)
    assigned = classroom.assignments.filter(bank__isnull=False).values_list("bank", flat=True)
    borrowed = sorted(set(assigned) - set(banks))
    if assignment is None:
        scope = plain._replace(borrowed=borrowed, is_typed=classroom.is_typed)
        return StoredCatalogue(learner.pk, banks, True, topic, scope)
    has_list = assignment.passage_id is not None or not assignment.is_adaptive
    scope = plain._replace(
        borrowed=borrowed,
        assignment=assignment.pk,
        is_adaptive=assignment.is_adaptive,
        has_list=has_list,
        bank=assignment.bank_id,
        is_typed=classroom.is_typed or assignment.is_typed,
    )
    return StoredCatalogue(learner.pk, banks, True, "" if has_list else assignment.topic, scope)


def _questions_left(learner: User, assignment: Assignment | None) -> int:
    """Only an adaptive assignment ends by its count."""
    if assignment is None or not assignment.is_adaptive:
        return ROUND
    (standing,) = standings_of(learner.pk, [assignment])
    return standing.total - standing.done


def _resume_or_start(
    subject: dict[str, Any], catalogue: StoredCatalogue, left: int, now: datetime, is_new_day: bool
) -> Session:
    """A new session takes over the unanswered question of one that was left idle."""
    draws_on = {"banks": catalogue.banks, "scope": catalogue.scope._asdict()}
    unended = Session.objects.filter(ended_at=None, **subject)
    last = unended.exclude(purpose=Session.Purpose.STUDY).first()
    if last and now - last.active_at <= IDLE_LIMIT:
        last.length = min(ROUND, last.answered + left)
        Session.objects.filter(pk=last.pk).update(**draws_on, length=last.length, active_at=now)
        return last
    purpose = Session.Purpose.ASSIGNMENT if subject["assignment"] else Session.Purpose.PRACTICE
    new = Session.objects.create(
        **subject,
        **draws_on,
        purpose=purpose,
        length=min(ROUND, left),
        started_at=now,
        active_at=now,
    )
    if last:
        last.ended_at = last.active_at
        last.save(update_fields=["ended_at"])
        unanswered = last.showings.filter(answer=None)
        if is_new_day:  # yesterday's follow-up would take the place of today's review
            unanswered = unanswered.exclude(reason=Reason.FOLLOW_UP)
        unanswered.update(session=new)
    return new
