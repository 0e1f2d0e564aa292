"""Join a study and leave it. In between, its usages stay out of the participant's practice."""

from collections import Counter
from datetime import datetime

from django.db import transaction
from django.db.models import Max

from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.practice.models import Reservation
from tutor.practice.reserving import familiar_to, reserve, unreserve
from tutor.practice.sessions import hold_progress
from tutor.studies.design.retention import HUMAN, Family, allot
from tutor.studies.models import Participant, Study, StudyItem
from tutor.studies.schedule import timetables


class ClosedStudyError(Exception):
    pass


class MetTooManyError(Exception):
    """Too few of the study's usages are new to this learner."""


class ReservedElsewhereError(Exception):
    """The study would show them usages that another is keeping unseen."""


def sign_up(guest: User | None, *, username: str, password: str, first_language: str) -> User:
    """For somebody with no class. A guest's account becomes theirs, with all that it has seen."""
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username = user.name = username
    user.first_language, user.origin, user.kept_until = first_language, User.Origin.REAL, None
    user.set_password(password)
    user.save()
    return user


def enrol(study: Study, user: User, zone: str, now: datetime) -> Participant:
    """Records their consent. Somebody who has joined before keeps the place that they had."""
    with writing():
        study = Study.objects.select_for_update().get(pk=study.pk)
        if known := study.participants.filter(user=user).first():
            return known
        if not study.is_open:
            raise ClosedStudyError
        participant = Participant(
            study=study,
            user=user,
            number=(study.participants.aggregate(last=Max("number"))["last"] or 0) + 1,
            group=_smallest_group(study, user.origin),
            time_zone=zone,
            consented_at=now,
        )
        if study.kind != Study.Kind.RETENTION and _is_reserved_elsewhere(study, user):
            raise ReservedElsewhereError
        if not study.is_rating:
            _reserve_for(participant)
        participant.save()
    return participant


def record_guardian(participant: Participant, name: str, now: datetime) -> None:
    waiting = Participant.objects.filter(pk=participant.pk, guardian_consented_at=None)
    waiting.filter(withdrawn_at=None).update(guardian=name, guardian_consented_at=now)


@transaction.atomic
def withdraw(participant: Participant, now: datetime) -> None:
    Participant.objects.filter(pk=participant.pk, withdrawn_at=None).update(withdrawn_at=now)
    release(participant)


@transaction.atomic
def release(participant: Participant) -> None:
    """Once only, since another study may then reserve the same usages."""
    holding = Participant.objects.filter(pk=participant.pk, reserved__isnull=False)
    if participant.reserved is not None and holding.update(reserved=None):
        unreserve(participant.user_id, participant.reserved)


def release_finished(now: datetime) -> None:
    holding = Participant.objects.filter(reserved__isnull=False)
    for participant, appointments in timetables(holding, now):
        if appointments and appointments[-1].is_over:
            release(participant)


def _smallest_group(study: Study, origin: str) -> int:
    """Those who have left, and simulated participants, take no real one's place."""
    staying = study.participants.filter(withdrawn_at=None, user__origin=origin)
    sizes = Counter(staying.values_list("group", flat=True))
    return min(range(1, study.groups + 1), key=sizes.__getitem__)


def _is_reserved_elsewhere(study: Study, user: User) -> bool:
    """A retention protocol can go round them. The others show everybody all of their items."""
    usages = study.items.values("version__usage")
    return Reservation.objects.filter(learner=user, usage__in=usages).exists()


def _reserve_for(participant: Participant) -> None:
    study, learner = participant.study, participant.user
    hold_progress(learner)
    usages, sentences = familiar_to(learner)
    usages |= _rated_by(learner)
    rows = study.items.values_list("family", "version__usage", "version__fingerprint")
    met = {family for family, usage, sentence in rows if usage in usages or sentence in sentences}
    theirs = {family for family, _, _ in rows} - met
    if study.kind == Study.Kind.RETENTION:
        participant.families = _allot(participant, met)
        theirs = set(participant.families)
    participant.reserved = sorted({u for family, u, _ in rows if u and family in theirs})
    reserve(learner, participant.reserved)


def _rated_by(learner: User) -> set[int]:
    """Or still to be. A rating shows its items with no showing, and reserves none."""
    theirs = StudyItem.objects.filter(
        study__kind=Study.Kind.RATING, study__participants__user=learner
    )
    return {usage for usage in theirs.values_list("version__usage", flat=True) if usage}


def _allot(participant: Participant, met: set[int]) -> list[int]:
    study = participant.study
    first_set = study.items.filter(part=1).order_by("family")
    families = [Family(i.family, i.group, i.difficulty, i.condition != HUMAN) for i in first_set]
    random = study.random(participant.number, "families")
    if not (allotted := allot(families, met, participant.group, study.length, random)):
        raise MetTooManyError
    return allotted
