"""Make and change a class."""

from collections import Counter
from datetime import date

from django.db import transaction

from itembank.models import Bank, Passage
from itembank.starter import starter_bank
from tutor.accounts.models import User
from tutor.classes.models import Classroom


@transaction.atomic
def save_classroom(classroom: Classroom, teacher: User, *, uses_starter: bool) -> Classroom:
    is_new = classroom.pk is None
    if is_new:
        classroom.own_bank = Bank.objects.create(name=classroom.name, owner=teacher)
    classroom.save()
    if is_new:
        classroom.teachers.add(teacher)
        classroom.banks.add(classroom.own_bank)
    if uses_starter:
        classroom.banks.add(starter_bank())
    else:
        classroom.banks.remove(starter_bank())
    return classroom


def uses_starter(classroom: Classroom) -> bool:
    return classroom.banks.filter(pk=starter_bank().pk).exists()


def main_language(classroom: Classroom) -> str:
    """The first language that options should suit: the teacher's choice, or most learners'."""
    spoken = Counter(classroom.enrolments.values_list("learner__first_language", flat=True))
    of_most = next((code for code, count in spoken.items() if 2 * count > spoken.total()), "")
    return classroom.first_language or of_most


def assign(classroom: Classroom, passage: Passage, due_on: date | None) -> None:
    """With no day, the text is no longer an assignment."""
    if due_on:
        classroom.assignments.update_or_create(passage=passage, defaults={"due_on": due_on})
    else:
        classroom.assignments.filter(passage=passage).delete()
