"""Approve, change and remove a class's captions. This is the only way that one is stored."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db import transaction

from itembank.editing import StaleEditError
from itembank.explanations import notes_by_item
from itembank.models import Bank, Caption, Explanation, Item
from itembank.staging import lock_bank


@transaction.atomic
def approve_caption(
    bank: Bank, text: str, mistakes: Sequence[tuple[Item, str]], teacher_id: int, now: datetime
) -> int:
    """How many items it covers. An explanation that a colleague has just given is never replaced.

    The items may be another bank's. They are not forked, and only `bank`'s class sees the caption.
    """
    lock_bank(bank.pk)
    notes = notes_by_item([item for item, _ in mistakes], bank.pk)
    unexplained = [(item, name) for item, name in mistakes if name not in notes[item.pk]]
    if mistakes[0] not in unexplained:
        raise StaleEditError
    caption = bank.captions.create(approved_by_id=teacher_id, approved_at=now)
    Explanation.objects.bulk_create(
        (
            Explanation(
                bank=bank,
                item=item,
                wrong_answer=name,
                text=text,
                caption=caption,
                version=item.version,
            )
            for item, name in unexplained
        ),
        update_conflicts=True,  # with a caption on an earlier wording
        update_fields=["text", "caption", "version"],
        unique_fields=["bank", "item", "wrong_answer"],
    )
    return len(unexplained)


@transaction.atomic
def change_caption(caption: Caption, text: str, kept: Collection[int]) -> None:
    """`kept` are the ids of its explanations that stay. With none, it is removed."""
    caption.explanations.exclude(pk__in=kept).delete()
    if not caption.explanations.update(text=text):
        caption.delete()
