"""Start a sitting, and put its next item before the learner."""

from datetime import date, datetime
from random import Random

from django.db import transaction
from django.db.models import F, Max

from itembank.content import Role
from itembank.models import ItemVersion
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.choosing import choose_next, items_on_offer
from tutor.practice.models import IDLE_LIMIT, Answer, Session, Showing


@transaction.atomic
def start_session(learner: User, classroom: Classroom | None, now: datetime) -> Session:
    """The sitting that is under way, on whichever device, or else a new one."""
    _take_turns(learner.pk)
    under_way = Session.objects.filter(learner=learner, classroom=classroom, ended_at=None)
    under_way.filter(active_at__lt=now - IDLE_LIMIT).update(ended_at=F("active_at"))
    return under_way.first() or Session.objects.create(
        learner=learner, classroom=classroom, started_at=now, active_at=now
    )


@transaction.atomic
def current_showing(session: Session, now: datetime, today: date, random: Random) -> Showing | None:
    """The unanswered item, or a new one; None when the session is over or has nothing to show."""
    _take_turns(session.learner_id)
    session.refresh_from_db(fields=["active_at", "ended_at"])
    if not session.ended_at and now - session.active_at > IDLE_LIMIT:
        session.ended_at = session.active_at
        session.save(update_fields=["ended_at"])
    if session.ended_at:
        return None
    return _resume(session) or _show_next(session, now, today, random)


def answers_in(session: Session) -> list[Answer]:
    answers = Answer.objects.filter(showing__session=session).select_related("showing__version")
    return list(answers.order_by("showing__position"))


def _take_turns(learner_id: int) -> None:
    """Two tabs of one learner wait for each other here."""
    User.objects.select_for_update(no_key=True).get(pk=learner_id)


def _resume(session: Session) -> Showing | None:
    """An item that the teacher has since edited or withdrawn is not resumed."""
    last = (
        Showing.objects.filter(learner_id=session.learner_id, session__classroom=session.classroom)
        .select_related("version", "answer")
        .order_by("-position")
        .first()
    )
    if not last or hasattr(last, "answer"):
        return None
    if not items_on_offer(session).filter(current=last.version).exists():
        return None
    if last.session_id != session.pk:
        last.session = session
        last.save(update_fields=["session"])
    return last


def _show_next(session: Session, now: datetime, today: date, random: Random) -> Showing | None:
    earlier = Showing.objects.filter(learner_id=session.learner_id)
    position = (earlier.aggregate(last=Max("position"))["last"] or 0) + 1
    choice = choose_next(session, position, today, random)
    if choice is None:
        return None
    version = ItemVersion.objects.get(item=choice.item_id, item__current=F("pk"))
    # One right option is on the screen, however many the teacher accepts.
    options = [version.accepted[0], *(o for o in version.options if o.role == Role.DISTRACTOR)]
    random.shuffle(options)
    return Showing.objects.create(
        session=session,
        learner_id=session.learner_id,
        position=position,
        version=version,
        fingerprint=version.fingerprint,
        is_unseen=not earlier.filter(fingerprint=version.fingerprint).exists(),
        option_ids=[option.id for option in options],
        reason=choice.reason,
        follows_id=choice.follows_id,
        match=choice.match or "",
        displayed_at=now,
    )
