"""Learners have no e-mail address: a class, a name and a password say who they are."""

from django.conf import settings
from django.db import transaction

from tutor.accounts.models import User, fold, fold_name
from tutor.classes.cards import is_card_of
from tutor.classes.classrooms import lock
from tutor.classes.models import Classroom, Enrolment


class NameTakenError(Exception):
    pass


def as_code(typed: str) -> str:
    return "".join(filter(str.isalnum, fold(typed))).upper()


def find_classroom(typed_code: str) -> Classroom | None:
    return Classroom.objects.filter(code=as_code(typed_code), is_archived=False).first()


def takes_learners(classroom: Classroom) -> bool:
    """Its code cannot make a class larger than a roster could."""
    return classroom.is_open and classroom.enrolments.count() < settings.LIMITS.roster_learners


def join_as_new(
    classroom: Classroom,
    guest: User | None = None,
    *,
    name: str,
    password: str,
    first_language: str,
) -> User:
    """A guest's account becomes the learner's, with all its progress."""
    learner = User.objects.get(pk=guest.pk) if guest else User()
    learner.name, learner.first_language, learner.origin = name, first_language, User.Origin.REAL
    learner.kept_until = None
    learner.set_password(password)  # slow on purpose, so it is done before any lock is taken
    with transaction.atomic():
        lock(classroom)
        if _learners_called(classroom, name):
            raise NameTakenError
        learner.save()
        Enrolment.objects.create(classroom=classroom, learner=learner, is_home=True)
    return learner


def recognise(classroom: Classroom, *, name: str, password: str) -> User | None:
    namesakes = _learners_called(classroom, name)
    by_card = (learner for learner in namesakes if is_card_of(learner, password))
    by_password = (learner for learner in namesakes if learner.check_password(password))
    return next(by_card, None) or next(by_password, None)


def _learners_called(classroom: Classroom, name: str) -> list[User]:
    # Compared here because SQLite folds the case of ASCII letters only.
    learners = User.objects.filter(enrolments__classroom=classroom)
    return [learner for learner in learners if fold_name(learner.name) == fold_name(name)]
