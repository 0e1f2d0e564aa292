"""A class's inbox: learners' reports raise alerts, and a teacher's verdict settles them."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from itembank.editing import Verdict, set_status
from itembank.models import Item, ItemVersion
from tutor.classes.models import Classroom
from tutor.practice.models import Alert, Report, Showing

REPORTS_THAT_PAUSE = 3  # by different learners of one class


@transaction.atomic
def report(showing: Showing, problem: str, now: datetime) -> None:
    Report.objects.update_or_create(showing=showing, defaults={"problem": problem})
    classroom, version = showing.session.classroom, showing.version
    item = Item.objects.select_for_update().get(pk=version.item_id)  # first, as a verdict does
    is_live = item.status == Item.Status.APPROVED and not _was_edited_since(version)
    if not (classroom and is_live) or item.forks.filter(bank=classroom.own_bank_id):
        return
    keeper = keeper_of(item, classroom)
    Alert.objects.update_or_create(
        classroom=keeper, version=version, cause=Alert.Cause.REPORTED, defaults={"is_open": True}
    )
    reports = open_reports(keeper, [item.pk]).filter(showing__session__classroom=classroom)
    if reports.values("showing__learner").distinct().count() >= REPORTS_THAT_PAUSE:
        verdict = Verdict(Item.Status.PAUSED, now)
        set_status(item, verdict, bank=keeper.own_bank, seen_version_id=item.version.pk)


def keeper_of(item: Item, answered_in: Classroom) -> Classroom:
    """An item that was assigned from another class is that class's to mend, and to have paused."""
    return Classroom.objects.filter(own_bank=item.bank_id).first() or answered_in


def open_alerts(classroom: Classroom) -> QuerySet[Alert]:
    return Alert.objects.filter(classroom=classroom, is_open=True)


def open_reports(classroom: Classroom, items: list[int]) -> QuerySet[Report]:
    """Those made since a teacher of the class last dealt with the item."""
    settled = Alert.objects.filter(
        classroom=classroom,
        version__item=OuterRef("showing__version__item"),
        cause=Alert.Cause.REPORTED,
        settled_at__gte=OuterRef("created_at"),
    )
    return Report.objects.filter(
        Q(showing__session__classroom=classroom)
        | Q(showing__version__item__bank=classroom.own_bank_id),
        ~Exists(settled),
        showing__version__in=ItemVersion.objects.filter(item__in=items),
    )


def settle(classroom: Classroom, item: Item, now: datetime) -> None:
    """Editing, approving or rejecting an item answers whatever was said of it."""
    which = open_alerts(classroom).filter(version__item__in=[item.pk, item.forked_from_id])
    which.update(is_open=False, settled_at=now)


def reopen(classroom: Classroom, settled_at: datetime) -> None:
    settled = Alert.objects.filter(classroom=classroom, is_open=False, settled_at=settled_at)
    settled.update(is_open=True, settled_at=None)


def _was_edited_since(version: ItemVersion) -> bool:
    return version.item.versions.filter(number__gt=version.number).exclude(author=None).exists()
