"""Copy items from one bank to another, as drafts, with their families and explanations."""

from collections.abc import Sequence
from itertools import chain

from django.db.models import F, QuerySet

from itembank.explanations import STILL_HOLDS
from itembank.models import Bank, Explanation, Item, ItemVersion
from itembank.staging import adding_to, short_batches
from itembank.storing import create_items
from itembank.transactions import writing


def copy_items(items: QuerySet[Item], bank: Bank) -> int:
    """How many were new to `bank`. The copies owe nothing to the originals afterwards."""
    with adding_to(bank) as stage:
        ids = list(items.values_list("pk", flat=True))
        return sum(_copy(some, stage, known_in=[bank, stage]) for some in short_batches(ids))


def _copy(ids: Sequence[int], bank: Bank, known_in: list[Bank]) -> int:
    originals = Item.objects.select_related("current__usage__pattern").order_by("pk")
    leads = _new_to(known_in, list(originals.filter(pk__in=ids)))
    links = Item.family.through.objects.filter(from_item__in=leads)
    reserves = originals.filter(
        pk__in=links.values("to_item"), is_reserve=True, status=Item.Status.APPROVED
    )
    sources = list(chain(leads, _new_to(known_in, list(reserves))))
    _store(sources, list(links.values_list("from_item", "to_item")), bank)
    return len(leads)


@writing()
def _store(sources: list[Item], links: list[tuple[int, int]], bank: Bank) -> None:
    made = create_items([(_unsaved_copy(each, bank), each.version.content) for each in sources])
    copy_of = {source.pk: copy.pk for source, copy in zip(sources, made, strict=True)}
    Item.family.through.objects.bulk_create(
        Item.family.through(from_item_id=copy_of[lead], to_item_id=copy_of[member])
        for lead, member in links
        if member in copy_of
    )
    # Not another class's captions on these items, which are that class's own.
    notes = Explanation.objects.filter(STILL_HOLDS, item__in=copy_of, bank=F("item__bank"))
    Explanation.objects.bulk_create(
        Explanation(
            bank=bank, item_id=copy_of[item], wrong_answer=wrong, text=text, example=example
        )
        for item, wrong, text, example in notes.values_list(
            "item", "wrong_answer", "text", "example"
        )
    )


def _new_to(banks: list[Bank], items: list[Item]) -> list[Item]:
    """Old versions and rejected items count, so that copying again undoes no review."""
    alike = ItemVersion.objects.filter(fingerprint__in=[item.fingerprint for item in items])
    known = {
        each.content.wording
        for each in alike.filter(item__bank__in=banks).select_related("usage__pattern")
    }
    return [item for item in items if item.version.content.wording not in known]


def _unsaved_copy(item: Item, bank: Bank) -> Item:
    kept = "kind quality topic credit is_reserve stored_runners_up risks doubt is_unchecked".split()
    return Item(bank=bank, **{name: getattr(item, name) for name in kept})
