"""Read the item versions of a long stream of rows, such as answers, a batch at a time."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from itembank.models import ItemVersion

Row = TypeVar("Row")
Reading = TypeVar("Reading")

_BATCH, _KEPT = 2_000, 20_000


def with_versions(
    rows: Iterator[Row], id_of: Callable[[Row], int], read: Callable[[ItemVersion], Reading]
) -> Iterator[tuple[Row, Reading]]:
    """Many rows share a version, so what is read from each is kept, within a bound."""
    versions = ItemVersion.objects.select_related("item", "usage__pattern")
    versions = versions.defer("item__stored_runners_up", "item__risks")
    known: dict[int, Reading] = {}
    while batch := list(islice(rows, _BATCH)):
        if len(known) > _KEPT:
            known.clear()
        new = versions.filter(pk__in={*map(id_of, batch)} - known.keys())
        known |= {version.pk: read(version) for version in new}
        yield from ((row, known[id_of(row)]) for row in batch)
