"""A table of results. The page, its chart and its download are all drawn from one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from itembank.files.spreadsheets import csv_chunks
from tutor.research.statistics.rates import Estimate

type Cell = Estimate | float | int | str | None
type Rows = list[list[Cell]]

NOT_ENOUGH = "not enough data"
_NO_INTERVAL = f"{NOT_ENOUGH} for an interval"
_PARTS = ("", " count", " n", " clusters", " low", " high")


class Shown(NamedTuple):
    text: str
    details: Sequence[str] = ()  # a narrow screen breaks the line between them


class Mark(NamedTuple):
    """Across are percentages, to suit any width, and down are pixels."""

    series: int
    y: int
    x: str
    low: str
    high: str


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    note: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]  # each starts with its label
    charted: Sequence[str] = ()  # the headings of rates to draw

    @property
    def shown(self) -> list[list[Shown]]:
        return [[_shown(cell) for cell in row] for row in self.rows]

    @property
    def chart(self) -> list[tuple[Cell, list[Mark]]]:
        """For each row that has a rate: its label, and a dot and whiskers for each series."""
        places = [self.headings.index(heading) for heading in self.charted]
        rows = [(row[0], list(_marks([row[at] for at in places]))) for row in self.rows]
        return [(label, marks) for label, marks in rows if marks]

    @property
    def chart_height(self) -> int:
        return 14 * len(self.charted) + 4

    def csv(self) -> Iterator[str]:
        """A rate takes six columns."""
        first = self.rows[0] if self.rows else self.headings
        names = [
            heading + part
            for heading, cell in zip(self.headings, first, strict=True)
            for part in (_PARTS if isinstance(cell, Estimate) else [""])
        ]
        flat = ([value for cell in row for value in _values(cell)] for row in self.rows)
        return csv_chunks({name: itemgetter(at) for at, name in enumerate(names)}, flat)


def _values(cell: Cell) -> Sequence[object]:
    if not isinstance(cell, Estimate):
        return [cell]
    return [cell.rate, cell.count, cell.total, cell.clusters, *(cell.interval or (None, None))]


def _shown(cell: Cell) -> Shown:
    match cell:
        case None | Estimate(total=0):
            return Shown("", [NOT_ENOUGH])
        case Estimate(count, total, _, None):
            return Shown(f"{count / total:.1%}", [f"{count} of {total};", _NO_INTERVAL])
        case Estimate(count, total, _, (low, high)):
            interval = f"{100 * low:.0f}–{high:.0%},"
            return Shown(f"{count / total:.1%}", [interval, f"{count} of {total}"])
        case float() if 0 < cell < 0.001:
            return Shown("< 0.001")
        case float():
            return Shown(f"{cell:.1f}" if abs(cell) >= 10 else f"{round(cell, 3):z.3g}")
    return Shown(str(cell))


def _marks(cells: Sequence[Cell]) -> Iterator[Mark]:
    for series, cell in enumerate(cells):
        if isinstance(cell, Estimate) and cell.rate is not None:
            across = (cell.rate, *(cell.interval or (cell.rate, cell.rate)))
            yield Mark(series, 9 + 14 * series, *(f"{each:.1%}" for each in across))
