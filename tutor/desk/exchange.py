"""A class's imports and exports. Its pages and the command line both come here."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from itembank.content import Level
from itembank.exchange.questions import Question
from itembank.exporting import approved_items, one_line
from itembank.importing import Plan, import_items, plan_import
from itembank.models import Item, Passage
from tutor.classes.models import Classroom
from tutor.desk.checking import check_items


def plan_for(classroom: Classroom, questions: Sequence[Question]) -> Plan:
    return plan_import(questions, _banks(classroom))


def import_into(
    classroom: Classroom, questions: Sequence[Question], author_id: int | None
) -> list[Item]:
    banks = _banks(classroom)
    items = import_items(questions, bank=classroom.own_bank, banks=banks, author_id=author_id)
    check_items(classroom)
    return items


def _banks(classroom: Classroom) -> set[int]:
    return set(classroom.banks.values_list("pk", flat=True))


@dataclass(frozen=True)
class Selection:
    """The approved items that a teacher wants to take away."""

    classroom: Classroom
    passage: Passage | None = None
    kind: str | None = None
    level: Level | None = None
    only_own: bool = False

    @property
    def items(self) -> QuerySet[Item]:
        return approved_items(
            self.classroom.items,
            bank=self.classroom.own_bank_id if self.only_own else None,
            passage=self.passage.pk if self.passage else None,
            kind=self.kind,
            level=self.level,
        )

    @property
    def title(self) -> str:
        parts = (self.passage or self.classroom, self.kind, self.level and self.level.name)
        return one_line(", ".join(str(part) for part in parts if part))
