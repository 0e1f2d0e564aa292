"""A teacher's changes to an item. An item from another bank is forked, never changed."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from django.db import transaction

from itembank.content import DISTRACTORS, Content, Option, Role
from itembank.explanations import explanation_of
from itembank.models import Bank, Explanation, Item
from itembank.storing import add_version, create_items


class StaleEditError(Exception):
    """The item has changed since the teacher saw it."""


@transaction.atomic
def set_status(item: Item, status: Item.Status, *, bank: Bank, seen_version_id: int) -> Item:
    """Approving an item approves the drafts in its family, which the teacher sees beside it."""
    item = _own_copy(item, bank, seen_version_id)
    item.status = status
    item.save(update_fields=["status"])
    reserves = Item.objects.filter(pk__in=item.family.filter(bank=bank, is_reserve=True))
    if status == Item.Status.APPROVED:
        reserves.filter(status__in=[Item.Status.DRAFT, Item.Status.PAUSED]).update(status=status)
    else:
        unwanted = reserves.filter(status=Item.Status.APPROVED)
        unwanted.exclude(leads__status=Item.Status.APPROVED).update(status=Item.Status.PAUSED)
    return item


@transaction.atomic
def edit_item(
    item: Item,
    content: Content,
    explanation: str,
    *,
    bank: Bank,
    seen_version_id: int,
    author_id: int,
) -> Item:
    item = _own_copy(item, bank, seen_version_id)
    if content != item.version.content:
        add_version(item, content, author_id)
    own: dict[str, Any] = {"bank": bank, "item": item, "wrong_answer": ""}
    if explanation:
        Explanation.objects.update_or_create(defaults={"text": explanation}, **own)
    else:
        Explanation.objects.filter(**own).delete()
    return item


def revised(old: Content, stem: str, accepted: Sequence[str], wrong: Sequence[str]) -> Content:
    """The content after an edit, keeping what is still known about it."""
    known = {option.text: option for option in old.options}
    roles = (
        (accepted, Role.ACCEPTED),
        (wrong[:DISTRACTORS], Role.DISTRACTOR),
        (wrong[DISTRACTORS:], Role.SPARE),
    )
    options = [
        replace(known.get(text) or Option(text, role, methods=("teacher",)), role=role)
        for texts, role in roles
        for text in texts
    ]
    is_alike = SequenceMatcher(None, old.stem.split(), stem.split()).ratio() >= 0.5
    keeps_key = old.key.casefold() in {text.casefold() for text in accepted}
    return Content(
        stem, tuple(options), old.practises if is_alike and keeps_key else None, old.level
    )


def _own_copy(item: Item, bank: Bank, seen_version_id: int) -> Item:
    item = Item.objects.select_for_update().get(pk=item.pk)
    if item.current_id != seen_version_id or item.forks.filter(bank=bank).exists():
        raise StaleEditError
    if item.bank_id == bank.pk:
        return item
    fork = Item(bank=bank, kind=item.kind, status=item.status, topic=item.topic, forked_from=item)
    create_items([(fork, item.version.content)])
    if explanation := explanation_of(item):
        Explanation.objects.create(
            bank=bank, item=fork, text=explanation.text, example=explanation.example
        )
    return fork
