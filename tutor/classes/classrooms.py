"""Make and change a class."""

from collections import Counter

from django.db import transaction
from django.db.models import F

from itembank.grimm import grimm_bank
from itembank.models import Bank
from itembank.starter import starter_bank
from tutor.accounts.models import User
from tutor.classes.models import Classroom, new_code


class LastTeacherError(Exception):
    pass


@transaction.atomic
def save_classroom(
    classroom: Classroom, teacher: User, *, uses_starter: bool, uses_grimm: bool = False
) -> Classroom:
    is_new = classroom.pk is None
    if is_new:
        classroom.own_bank = Bank.objects.create(name=classroom.name, owner=teacher)
        classroom.save()
        classroom.teachers.add(teacher)
        classroom.banks.add(classroom.own_bank)
    else:  # a colleague may have just changed the code
        classroom.save(update_fields=["name", "level", "first_language", "time_zone", "is_typed"])
    for bank, is_used in ((starter_bank(), uses_starter), (grimm_bank(), uses_grimm)):
        (classroom.banks.add if is_used else classroom.banks.remove)(bank)
    return classroom


def uses_starter(classroom: Classroom) -> bool:
    return classroom.banks.filter(pk=starter_bank().pk).exists()


def uses_grimm(classroom: Classroom) -> bool:
    return classroom.banks.filter(pk=grimm_bank().pk).exists()


def main_language(classroom: Classroom) -> str:
    """The first language that options should suit: the teacher's choice, or most learners'."""
    spoken = _speakers(classroom)
    of_most = next((code for code, count in spoken.items() if 2 * count > spoken.total()), "")
    return classroom.first_language or of_most


def first_languages(classroom: Classroom) -> list[str]:
    """The commonest first."""
    return [code for code, _ in _speakers(classroom).most_common() if code]


def _speakers(classroom: Classroom) -> Counter[str]:
    return Counter(classroom.enrolments.values_list("learner__first_language", flat=True))


def lock(classroom: Classroom) -> None:
    """Changes to one class take turns. Rows that only refer to it are not held up."""
    Classroom.objects.select_for_update(no_key=True).values("pk").get(pk=classroom.pk)


def end_sittings(classroom: Classroom, **which: object) -> None:
    """A question that is on a screen can still be answered, but no other follows it."""
    classroom.sessions.filter(ended_at=None, **which).update(ended_at=F("active_at"))


def set_open(classroom: Classroom, is_open: bool) -> None:
    classroom.is_open = is_open
    classroom.save(update_fields=["is_open"])


def renew_code(classroom: Classroom) -> None:
    classroom.code = new_code()
    classroom.save(update_fields=["code"])


@transaction.atomic
def set_archived(classroom: Classroom, is_archived: bool) -> None:
    classroom.is_archived = is_archived
    classroom.save(update_fields=["is_archived"])
    if is_archived:
        end_sittings(classroom)


def add_teacher(classroom: Classroom, teacher: User) -> None:
    classroom.teachers.add(teacher)


@transaction.atomic
def remove_teacher(classroom: Classroom, teacher: User) -> None:
    """The class's bank stays with the class, so it may need a new owner."""
    lock(classroom)
    heir = classroom.teachers.exclude(pk=teacher.pk).order_by("pk").first()
    if heir is None:
        raise LastTeacherError
    classroom.teachers.remove(teacher)
    Bank.objects.filter(pk=classroom.own_bank_id, owner=teacher).update(owner=heir)
