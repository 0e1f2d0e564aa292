"""Add many new items to a bank, all or none, while learners go on answering.

On SQLite one long transaction would hold up every tap. So the items are stored a batch at a time
in a bank that nobody can see, and one short statement then moves them.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import batched

from django.db import connection, transaction
from filelock import FileLock

from itembank.models import Bank, Explanation, Item
from itembank.transactions import can_take_turns, writing

BATCH = 200  # items: under a tenth of a second

_HIDDEN = {"name": "Being added", "owner": None, "starter_id": None}


def short_batches[Thing](things: Iterable[Thing]) -> Iterator[tuple[Thing, ...]]:
    """Each is few enough to store between two taps."""
    return batched(things, BATCH)


def lock_bank(bank_id: int) -> None:
    """Until the transaction ends, whoever else adds to it waits, and then finds what was added."""
    Bank.objects.select_for_update(no_key=True).get(pk=bank_id)


@contextmanager
def adding_to(bank: Bank) -> Iterator[Bank]:
    """Where the block should store its batches, each in `writing()`. A second click waits."""
    if not can_take_turns():
        with transaction.atomic():
            lock_bank(bank.pk)
            yield bank
        return
    with FileLock(f"{connection.settings_dict['NAME']}-adding"):
        for left_by_a_failure in Bank.objects.filter(**_HIDDEN):
            _clear_away(left_by_a_failure)
        with writing():
            stage = Bank.objects.create(**_HIDDEN)
        yield stage
        with writing():
            for model in (Item, Explanation):
                model.objects.filter(bank=stage).update(bank=bank)
            stage.delete()


def _clear_away(stage: Bank) -> None:
    for ids in short_batches(list(stage.items.values_list("pk", flat=True))):
        with writing():
            Item.objects.filter(pk__in=ids).delete()
    with writing():
        stage.delete()
