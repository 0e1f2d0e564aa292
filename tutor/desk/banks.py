"""Share a class's items with the other teachers, and copy theirs."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from itembank.copying import copy_items
from itembank.models import Bank, Item
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.desk.checking import check_items


class Copy(NamedTuple):
    asked: int
    most: int
    copied: int = 0

    @property
    def known(self) -> int:
        return self.asked - self.copied


def set_shared(classroom: Classroom, is_shared: bool) -> None:
    Bank.objects.filter(pk=classroom.own_bank_id).update(is_shared=is_shared, name=classroom.name)


def banks_open_to(teacher: User, classroom: Classroom) -> QuerySet[Bank]:
    """The shared ones, and those of the teacher's other classes."""
    taught = teacher.classes_taught.values("own_bank")
    others = Bank.objects.filter(starter_id=None).exclude(pk=classroom.own_bank_id)
    return others.filter(Q(is_shared=True) | Q(pk__in=taught))


def copy_into(classroom: Classroom, items: QuerySet[Item], most: int) -> Copy:
    """The approved ones among them; or none, if those are more than `most`."""
    approved = items.filter(status=Item.Status.APPROVED).order_by("pk")
    if (asked := approved.count()) > most:
        return Copy(asked, most)
    copied = copy_items(approved, classroom.own_bank)
    check_items(classroom)
    return Copy(asked, most, copied)
