"""The explanations that a class's teachers give for its mistakes."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from itembank.captions import approve_caption
from itembank.editing import StaleEditError
from itembank.explanations import STILL_HOLDS
from itembank.models import Caption, Explanation, Item
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.desk.mistakes import banks_of, wrong_answer
from tutor.desk.similar_mistakes import find_similar


def explain_mistake(
    classroom: Classroom,
    item: Item,
    teacher: User,
    now: datetime,
    *,
    version: int,
    name: str,
    text: str,
    ticked: Collection[int],
) -> int:
    """How many items it covers. `version` and `ticked` are the versions that the teacher saw."""
    bank, mistake = classroom.own_bank, wrong_answer(classroom, item, name)
    if not mistake or item.current_id != version or item.forks.filter(bank=bank):
        raise StaleEditError
    find_similar(classroom, banks_of(classroom), [mistake])
    also = [(each.item, each.name) for each in mistake.similar if each.item.current_id in ticked]
    return approve_caption(bank, text, [(item, mistake.name), *also], teacher.pk, now)


def approved_captions(classroom: Classroom) -> QuerySet[Caption]:
    """The latest first. Each of their explanations says whether it still `holds`."""
    rows = Explanation.objects.select_related("version").annotate(holds=STILL_HOLDS)
    is_used = Exists(Explanation.objects.filter(caption=OuterRef("pk")))
    return (
        classroom.own_bank.captions.filter(is_used)
        .select_related("approved_by")
        .prefetch_related(Prefetch("explanations", rows.order_by("pk")))
        .order_by("-pk")
    )
