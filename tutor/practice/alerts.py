"""What reaches a class's inbox: learners' reports, and items whose statistics look wrong."""

from datetime import datetime
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from itembank.editing import Verdict, set_status
from itembank.models import Item, ItemVersion
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Alert, Answer, Report, Showing
from tutor.practice.suspicion import FEWEST_ANSWERS, Pick, never_picked, preferred_by_the_strong

REPORTS_THAT_PAUSE = 3  # by different learners of one class


@transaction.atomic
def report(showing: Showing, problem: str, now: datetime) -> None:
    """An item that was assigned from another class is that class's to mend, and to have paused."""
    Report.objects.update_or_create(showing=showing, defaults={"problem": problem})
    classroom, version = showing.session.classroom, showing.version
    item = Item.objects.select_for_update().get(pk=version.item_id)  # first, as a verdict does
    is_live = item.status == Item.Status.APPROVED and not _was_edited_since(version)
    if not (classroom and is_live) or item.forks.filter(bank=classroom.own_bank_id):
        return
    keeper = Classroom.objects.filter(own_bank=item.bank_id).first() or classroom
    Alert.objects.update_or_create(
        classroom=keeper, version=version, cause=Alert.Cause.REPORTED, defaults={"is_open": True}
    )
    reports = open_reports(keeper, [item.pk]).filter(showing__session__classroom=classroom)
    if reports.values("showing__learner").distinct().count() >= REPORTS_THAT_PAUSE:
        verdict = Verdict(Item.Status.PAUSED, now)
        set_status(item, verdict, bank=keeper.own_bank, seen_version_id=item.version.pk)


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


def find_suspect_items(among: list[int] | None = None) -> None:
    """From real learners' first sight of each item as it now is. Each alert is raised once."""
    rows = Answer.objects.filter(
        origin=User.Origin.REAL,
        showing__is_unseen=True,
        showing__mode=Showing.Mode.CHOICE,
        showing__session__classroom__is_archived=False,
        showing__version__item__status=Item.Status.APPROVED,
        showing__version=F("showing__version__item__current"),
    )
    rows = rows if among is None else rows.filter(showing__version__in=among)
    where = ("showing__version", "showing__session__classroom")
    rows_in_order = rows.order_by(*where).values_list(
        *where, "ability", "showing__option_ids", "responses"
    )
    found = []
    for (version_id, classroom_id), answers in groupby(rows_in_order.iterator(), lambda r: r[:2]):
        picks = [Pick(ability, shown, given[0]["option"]) for *_, ability, shown, given in answers]
        if len(picks) >= FEWEST_ANSWERS:
            found += _suspicions(version_id, classroom_id, picks)
    Alert.objects.bulk_create(found, ignore_conflicts=True, batch_size=500)


def _suspicions(version_id: int, classroom_id: int, picks: list[Pick]) -> list[Alert]:
    version = ItemVersion.objects.select_related("item").get(pk=version_id)
    details = {
        Alert.Cause.PREFERRED: preferred_by_the_strong(version.options, picks),
        Alert.Cause.UNPICKED: never_picked(version.options, picks),
    }
    if not any(details.values()) or version.item.forks.filter(bank__classrooms=classroom_id):
        return []
    owner = Classroom.objects.filter(own_bank=version.item.bank_id).values_list("pk", flat=True)
    return [
        Alert(classroom_id=owner.first() or classroom_id, version=version, cause=cause, detail=text)
        for cause, text in details.items()
        if text
    ]


def _was_edited_since(version: ItemVersion) -> bool:
    return version.item.versions.filter(number__gt=version.number).exclude(author=None).exists()
