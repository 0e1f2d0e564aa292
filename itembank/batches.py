"""Read the item versions of many rows a batch at a time, to bound the memory that is held."""

from collections.abc import Callable, Iterator
from itertools import batched

from itembank.models import ItemVersion

_ROWS_AT_ONCE, _VERSIONS_KEPT = 2_000, 20_000


def with_versions[Row, Reading](
    rows: Iterator[Row], id_of: Callable[[Row], int], read: Callable[[ItemVersion], Reading]
) -> Iterator[tuple[Row, Reading]]:
    """Pair each row, such as an answer, with what `read` finds in its item version.

    Many rows share a version, so the readings are kept, within a bound.
    """
    versions = ItemVersion.objects.select_related("item", "usage__pattern")
    versions = versions.defer("item__stored_runners_up", "item__risks")
    known: dict[int, Reading] = {}
    for batch in batched(rows, _ROWS_AT_ONCE):
        if len(known) > _VERSIONS_KEPT:
            known.clear()
        new = versions.filter(pk__in={*map(id_of, batch)} - known.keys())
        known |= {version.pk: read(version) for version in new}
        yield from ((row, known[id_of(row)]) for row in batch)
