"""A teacher's changes to an item. An item from another bank is forked, never changed."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from itembank.content import DOUBTED_RISK, Content, Kind, Role
from itembank.explanations import notes_on
from itembank.models import Bank, Explanation, Item, ItemVersion
from itembank.revisions import RevisionError
from itembank.storing import add_version, create_items

Status = Item.Status

_RUNNERS_UP_KEPT = 12


class StaleEditError(Exception):
    """The item has changed since the teacher saw it."""


class Verdict(NamedTuple):
    status: Status
    at: datetime
    by: int | None = None  # nobody, when learners' reports pause an item
    fault: str = ""


@transaction.atomic
def own_copy(item: Item, bank: Bank, seen_version_id: int) -> Item:
    """The item as `bank` may change it, locked until the transaction ends."""
    item = Item.objects.select_for_update().get(pk=item.pk)
    if not _is_as_seen(item, seen_version_id) or item.forks.filter(bank=bank).exists():
        raise StaleEditError
    if item.bank_id == bank.pk:
        return item
    fork = Item(bank=bank, kind=item.kind, status=item.status, topic=item.topic, forked_from=item)
    fork.credit, fork.quality, fork.is_reserve = item.credit, item.quality, item.is_reserve
    create_items([(fork, item.version.content)])
    item.explanations.filter(bank=bank).update(item=fork)  # the class's captions
    copies = (
        Explanation(bank=bank, item=fork, wrong_answer=wrong, text=note.text, example=note.example)
        for wrong, note in notes_on(item).items()
    )
    Explanation.objects.bulk_create(copies, ignore_conflicts=True)
    return fork


@transaction.atomic
def set_status(item: Item, verdict: Verdict, *, bank: Bank, seen_version_id: int) -> Item:
    item = own_copy(item, bank, seen_version_id)
    is_whole = item.kind == Kind.TYPED or item.version.question.texts(Role.DISTRACTOR)
    if verdict.status == Status.APPROVED and not is_whole:
        raise RevisionError("It has no wrong option yet.")
    set_statuses(Item.objects.filter(pk=item.pk), verdict, bank)
    item.refresh_from_db()
    return item


@transaction.atomic
def set_statuses(items: QuerySet[Item], verdict: Verdict, bank: Bank) -> int:
    """Approving an item approves the drafts in its family, which the teacher sees beside it."""
    status, at, by, fault = verdict
    count = items.filter(bank=bank).update(
        status=status, reviewed_at=at, reviewed_by=by, rejected_for=fault
    )
    leads = Item.objects.filter(reviewed_by=by, reviewed_at=at, bank=bank)
    links = Item.family.through.objects.filter(from_item__in=leads)
    reserves = Item.objects.filter(pk__in=links.values("to_item"), bank=bank, is_reserve=True)
    if status == Status.APPROVED:
        reserves.filter(status=Status.DRAFT).update(status=status, reviewed_at=at)
    elif status != Status.PAUSED:  # what is wrong with one sentence is not wrong with the others
        unwanted = reserves.filter(status=Status.APPROVED).exclude(leads__status=Status.APPROVED)
        unwanted.update(status=Status.DRAFT, reviewed_at=at)
    return count


@transaction.atomic
def edit_item(
    item: Item,
    content: Content,
    notes: Mapping[str, str] | None = None,
    *,
    bank: Bank,
    seen_version_id: int,
    author_id: int,
    kind: Kind | None = None,
) -> Item:
    """`notes` replace its explanations, by wrong answer; "" has the one for any answer.

    A change to them makes a version too, so that a colleague's stale form cannot undo it.
    `kind` is taken only if the key or the gap has changed.
    """
    item = own_copy(item, bank, seen_version_id)
    old = item.version.content
    has_new_notes = notes is not None and set_notes(item, notes)
    if (content.key, content.has_one_gap) != (old.key, old.has_one_gap) and kind:
        item.kind = kind
        item.save(update_fields=["kind"])
    if content != old or has_new_notes:
        add_version(item, content, author_id)
    if content != old:
        _update_judgements(item, old, content)
    return item


@transaction.atomic
def grade_edit(item: Item, grade: str, *, seen_version_id: int) -> str:
    """Record how much editing a reviewer thinks it needed. Returns the grade that it had."""
    item = own_copy(item, item.bank, seen_version_id)
    Item.objects.filter(pk=item.pk).update(edit_needed=grade)
    return item.edit_needed


def set_notes(item: Item, notes: Mapping[str, str]) -> bool:
    """Replace the notes that are written with the item. Returns whether any changed."""
    old = {wrong: note.text for wrong, note in notes_on(item).items()}
    changed = {w for w in old.keys() | notes.keys() if old.get(w, "") != notes.get(w, "")}
    for wrong in changed:
        own = item.explanations.filter(bank=item.bank_id, wrong_answer=wrong)
        if not (text := notes.get(wrong, "")):
            own.delete()
        elif not own.update(text=text, caption=None, version=None):
            item.explanations.create(bank_id=item.bank_id, wrong_answer=wrong, text=text)
    return bool(changed)


def _update_judgements(item: Item, old: Content, new: Content) -> None:
    """An option that was taken out waits at the end of the line, so a swap can be swapped back."""
    if new.stem == old.stem and new.key == old.key:
        taken_out = [
            option
            for option in old.options
            if not option.is_accepted
            and option.text not in new.all_texts
            and (item.risk_of(option) or 0) < DOUBTED_RISK
        ]
        runners_up = [*item.runners_up, *taken_out][:_RUNNERS_UP_KEPT]
    else:
        runners_up, item.risks = [], None
    item.stored_runners_up = [asdict(option) for option in runners_up]
    risks = [item.risk_of(option) for option in new.options if not option.is_accepted]
    is_cleared = not item.doubt and all(risk is not None and risk < DOUBTED_RISK for risk in risks)
    # Only the check takes a doubt away.
    item.is_unchecked = new.can_be_checked and not (is_cleared and new.practises)
    item.doubt = item.doubt if item.is_unchecked else ""
    item.save(update_fields=["stored_runners_up", "risks", "is_unchecked", "doubt"])


def _is_as_seen(item: Item, seen_version_id: int) -> bool:
    """The check of a teacher's item adds a version with its usage, which changes no word."""
    if item.current_id == seen_version_id:
        return True
    now = item.version
    seen = ItemVersion.objects.filter(pk=seen_version_id, item=item, number=now.number - 1).first()
    return bool(seen and not now.author_id and seen.content.wording == now.content.wording)
