"""Bring the stored starter bank into line with the one that ships."""

from collections.abc import Sequence

from django.db import transaction

from itembank.content import Content, Kind
from itembank.models import Bank, Explanation, Item, Pattern
from itembank.starter_files import StarterItem, StarterPattern
from itembank.storing import add_version, create_items


def starter_bank() -> Bank:
    defaults = {"name": "Starter bank", "is_shared": True}
    return Bank.objects.get_or_create(starter_id="starter", defaults=defaults)[0]


@transaction.atomic
def load_starter(patterns: Sequence[StarterPattern], reading: Sequence[StarterItem] = ()) -> None:
    bank = starter_bank()
    shipped = [(pattern.kind, item) for pattern in patterns for item in pattern.items]
    load_shipped(bank, shipped + [(Kind.READING, item) for item in reading])
    _load_explanations(bank, patterns)


def load_shipped(bank: Bank, shipped: Sequence[tuple[Kind, StarterItem]]) -> None:
    """Add new items, give mended ones a new version, and retire those that were dropped."""
    stored = {
        item.starter_id: item for item in bank.items.select_related("current__usage__pattern")
    }
    create_items(
        [
            (Item(bank=bank, kind=kind, starter_id=new.id, topic=new.topic), new.content)
            for kind, new in shipped
            if new.id not in stored
        ]
    )
    for _, new in shipped:
        if (old := stored.get(new.id)) and _as_shipped(old.version.content) != _as_shipped(
            new.content
        ):
            add_version(old, new.content)
    ids = [item.id for _, item in shipped]
    bank.items.filter(starter_id__in=ids).update(status=Item.Status.APPROVED)
    bank.items.exclude(starter_id__in=ids).update(status=Item.Status.RETIRED)


def _as_shipped(content: Content) -> object:
    """What the files say of an item, without the ids that its options get on storing."""
    options = [(option.text, option.role, option.blank) for option in content.options]
    return content.stem, content.level, options, content.excerpt, content.typing


def _load_explanations(bank: Bank, patterns: Sequence[StarterPattern]) -> None:
    used = bank.items.values("pattern")
    stored = {pattern.words: pattern for pattern in Pattern.objects.filter(pk__in=used)}
    bank.explanations.all().delete()
    Explanation.objects.bulk_create(
        Explanation(bank=bank, pattern=stored[new.words], text=new.explanation, example=new.example)
        for new in patterns
    )
