"""A teacher's decisions about a class's items. Each can be undone."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from generation.marked import kind_for
from itembank.content import GAP, Content, Kind
from itembank.editing import (
    StaleEditError,
    Verdict,
    edit_item,
    grade_edit,
    set_notes,
    set_status,
    set_statuses,
)
from itembank.explanations import notes_on
from itembank.models import Item, ItemVersion, Passage
from itembank.storing import create_items
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.desk.checking import check_items
from tutor.practice import alerts

Status = Item.Status

_OWN_QUALITY = 1.0  # at the head of the queue


class Seen(NamedTuple):
    """An item as the teacher's page showed it."""

    item: Item
    version: int
    status: str


class Before(NamedTuple):
    """What undoing a step puts back, if the item is still as the step left it."""

    item: int
    left_version: int
    left_status: str
    status: str
    version: int | None = None
    notes: Mapping[str, str] | None = None
    edit_needed: str | None = None


@dataclass
class Step:
    """One action of one teacher, and what it changed."""

    classroom: Classroom
    teacher: User
    now: datetime
    items: list[Item] = field(default_factory=list)
    before: list[Before] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # the change in each status's total

    @transaction.atomic
    def decide(self, seen: Seen, status: Status, fault: str = "") -> Item:
        verdict, bank = Verdict(status, self.now, self.teacher.pk, fault), self.classroom.own_bank
        was = Item.objects.select_for_update().values_list("status", flat=True).get(pk=seen.item.pk)
        if was not in (seen.status, status):
            raise StaleEditError
        item = set_status(seen.item, verdict, bank=bank, seen_version_id=seen.version)
        return self._note(item, was)

    @transaction.atomic
    def revise(
        self,
        seen: Seen,
        change: Callable[[Item], Content],
        notes: Mapping[str, str] | None = None,
        status: Status | None = None,
    ) -> Item:
        old, old_notes = seen.item, notes and {w: n.text for w, n in notes_on(seen.item).items()}
        if old.current_id != seen.version and old.version.author_id:
            raise StaleEditError  # before `change` is asked about an option that may be gone
        bank, author = self.classroom.own_bank, self.teacher.pk
        new = change(old)
        item = edit_item(
            old,
            new,
            notes,
            bank=bank,
            seen_version_id=seen.version,
            author_id=author,
            kind=_kind(new),
        )
        if status:
            if old.status not in (seen.status, status):
                raise StaleEditError
            verdict = Verdict(status, self.now, author)
            item = set_status(item, verdict, bank=bank, seen_version_id=item.version.pk)
        check_items(self.classroom)
        return self._note(item, old.status, old.current_id, old_notes)

    def grade(self, seen: Seen, edit_needed: str) -> None:
        """It is a record for research, and neither approves the item nor clears the inbox."""
        item, status = seen.item, seen.item.status
        was = grade_edit(item, edit_needed, seen_version_id=seen.version)
        self.items.append(item)
        self.before.append(Before(item.pk, item.version.pk, status, status, edit_needed=was))

    @transaction.atomic
    def approve_all(self, items: QuerySet[Item]) -> int:
        """The class's own drafts among them, apart from the doubtful and the unchecked."""
        drafts = items.filter(status=Status.DRAFT, doubt="", is_unchecked=False)
        verdict = Verdict(Status.APPROVED, self.now, self.teacher.pk)
        return set_statuses(drafts, verdict, self.classroom.own_bank)

    @transaction.atomic
    def write(
        self, content: Content, notes: Mapping[str, str], text: Passage | None = None
    ) -> Item:
        item = Item(bank=self.classroom.own_bank, kind=_kind(content), quality=_OWN_QUALITY)
        item.passage, item.is_unchecked = text, content.can_be_checked
        create_items([(item, content)], self.teacher.pk)
        set_notes(item, notes)
        check_items(self.classroom)
        return item

    @transaction.atomic
    def undo(self, before: Sequence[Before], done_at: datetime) -> None:
        """All or nothing. An item that a colleague has changed since stays as it is now."""
        for each in before:
            self._undo(each)
        alerts.reopen(self.classroom, done_at)

    def undo_approve_all(self, done_at: datetime) -> int:
        approved = Item.objects.filter(
            reviewed_by=self.teacher, reviewed_at=done_at, status=Status.APPROVED
        )
        verdict = Verdict(Status.DRAFT, self.now, self.teacher.pk)
        return set_statuses(approved, verdict, self.classroom.own_bank)

    def _undo(self, before: Before) -> None:
        item = Item.objects.filter(pk=before.item, bank=self.classroom.own_bank_id).first()
        if item is None:
            raise StaleEditError
        left = ItemVersion.objects.get(pk=before.left_version)
        # Undoing a later step of one's own brings the same words back, in a new version.
        later = item.versions.filter(number__gt=left.number).values_list("author", flat=True)
        is_back = {*later} <= {self.teacher.pk, None}
        is_back &= item.version.content.wording == left.content.wording
        if not is_back:
            raise StaleEditError
        seen = Seen(item, item.version.pk, before.left_status)
        if before.edit_needed is not None:
            self.grade(seen, before.edit_needed)
        if before.version:
            content = ItemVersion.objects.get(pk=before.version).content
            item = self.revise(seen, lambda _: content, before.notes)
            seen = seen._replace(item=item, version=item.version.pk)
        if before.status != before.left_status:
            self.decide(seen, Status(before.status))

    def _note(
        self,
        item: Item,
        was: str,
        version: int | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> Item:
        if item.status != Status.PAUSED:  # it stays in the inbox until it is let back in, or out
            alerts.settle(self.classroom, item, self.now)
        self.items.append(item)
        self.before.append(Before(item.pk, item.version.pk, item.status, was, version, notes))
        if not item.is_reserve:
            self.counts.update({item.status: 1})
            self.counts.subtract({was: 1})
        return item


def _kind(content: Content) -> Kind:
    if content.typing:
        return Kind.TYPED
    return kind_for(content.key) if GAP in content.stem and not content.excerpt else Kind.READING
