"""The review queue: which items it holds, and in what order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q, QuerySet

from itembank.content import searchable
from itembank.models import Item

PAGE = 10  # more come as the teacher nears the end
MOST_COUNTED = 1_000  # of the items of one status that a search or a filter finds
STATUSES = {
    Item.Status.DRAFT: "To review",
    Item.Status.APPROVED: "Approved",
    Item.Status.PAUSED: "Paused",
    Item.Status.REJECTED: "Rejected",
}


class Place(NamedTuple):
    """In the order. A page number would shift as the items before it were reviewed."""

    quality: float
    id: int

    def __str__(self) -> str:
        """In an address, which `QueueForm` reads."""
        return f"{self.quality!r}_{self.id}"


class Page(NamedTuple):
    ids: list[int]  # best first
    after: Place | None  # where the next page starts, if there is one


class Count(NamedTuple):
    number: int
    has_more: bool = False


@dataclass(frozen=True)
class Queue:
    bank: int
    forks_in: int | None = None  # a class's own bank, whose changed copies stand for the originals
    text: int | None = None
    kind: str = ""
    level: int | None = None
    search: str = ""
    status: str = ""

    @property
    def items(self) -> QuerySet[Item]:
        """Of every status."""
        items = Item.objects.filter(passage=self.text) if self.text else Item.objects.all()
        if self.forks_in:
            forks = Item.objects.filter(bank=self.forks_in, forked_from__gt=0)
            originals = Item.objects.filter(bank=self.bank).exclude(
                pk__in=forks.values("forked_from")
            )
            forks = forks.filter(forked_from__bank=self.bank)
            items = items.filter(pk__in=originals.values("pk").union(forks.values("pk"), all=True))
        elif not self.text:
            items = items.filter(bank=self.bank)
        wanted = {"kind": self.kind, "level": self.level}
        # Written so, and not as NOT is_reserve, the test can use the index.
        items = items.filter(is_reserve__in=[False], **{k: v for k, v in wanted.items() if v})
        # A long word is rare, so most items fail the first test: "table", and only then "the".
        for word in sorted(searchable(self.search).split(), key=len, reverse=True):
            items = items.filter(search_text__contains=word)
        return items

    def first_page(self) -> tuple[Page, dict[str, Count]]:
        """With how many each status has. A search reads every item's text, so it is done once."""
        items, is_narrowed = self.items, self.search or self.kind or self.level
        most = MOST_COUNTED if is_narrowed else PAGE
        found = {status.value: _best(items, status, most + 1) for status in STATUSES}
        counts = {status: Count(len(places)) for status, places in found.items()}
        for status in (each for each in found if counts[each].number > most):
            counts[status] = (
                Count(most, has_more=True)
                if is_narrowed
                else Count(items.filter(status=status).count())
            )
        return _page(found[status] for status in self._statuses), counts

    def page_after(self, place: Place) -> Page:
        later = Q(quality__lt=place.quality) | Q(pk__gt=place.id)
        items = self.items.filter(later, quality__lte=place.quality)
        return _page(_best(items, status, PAGE + 1) for status in self._statuses)

    @property
    def _statuses(self) -> Iterable[str]:
        return [self.status] if self.status else STATUSES


def _best(items: QuerySet[Item], status: str, most: int) -> list[tuple[float, int]]:
    """The index is in this order within each status, so each is asked for apart."""
    in_order = items.filter(status=status).order_by("-quality", "pk")
    return list(in_order.values_list("quality", "pk")[:most])


def _page(of_each_status: Iterable[list[tuple[float, int]]]) -> Page:
    places = [Place(*row) for rows in of_each_status for row in rows[: PAGE + 1]]
    places.sort(key=lambda place: (-place.quality, place.id))
    return Page([each.id for each in places[:PAGE]], places[PAGE - 1] if places[PAGE:] else None)
