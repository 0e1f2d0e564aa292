"""Where the marks of the charts go. Positions across are percentages, to suit any width."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from tutor.desk.results.figures import Confusion, Week, ranked
from tutor.practice.retention import Rate

MOST_WEEKS = 16
_KEYS, _CHOICES, _SHADES, _LABELS = 8, 6, 4, 4
_TOP, _HEIGHT = 12, 160  # pixels
_LEFT, _WIDTH = 20, 72  # per cent
_SERIES = {
    "control_exact": "Control",
    "retention_pattern": "Retention, same pattern",
    "retention_exact": "Retention, same usage",
}


class Point(NamedTuple):
    x: str
    y: str


class Line(NamedTuple):
    name: str
    label: str
    points: list[Point]
    segments: list[tuple[Point, Point]]


class LineChart(NamedTuple):
    rows: list[tuple[str, list[str]]]  # of the table behind it
    lines: list[Line]
    levels: list[tuple[str, str]]  # a height and its label
    dates: list[tuple[str, str]]  # a place across and its label


class Grid(NamedTuple):
    choices: list[str]
    rows: list[tuple[Confusion, list[tuple[int, int]]]]  # each cell's count and shade


def retention_chart(weeks: Sequence[Week]) -> LineChart | None:
    """None until an answer has been checked on a later day."""
    if not (weeks := weeks[-MOST_WEEKS:]):
        return None
    first, days = weeks[0].monday, (weeks[-1].monday - weeks[0].monday).days

    def across(week: Week) -> str:
        return f"{_LEFT + _WIDTH * ((week.monday - first).days / days if days else 0.5):.1f}%"

    def line(name: str, label: str) -> Line:
        rates = [(week, getattr(week, name)) for week in weeks]
        points = [Point(across(week), _down(rate.percent)) for week, rate in rates if rate.total]
        return Line(name, label, points, list(pairwise(points)))

    lines = [each for name, label in _SERIES.items() if (each := line(name, label)).points]
    levels = [(_down(percent), f"{percent}%") for percent in range(0, 101, 25)]
    labelled: list[Week] = []
    for week in weeks:
        if not labelled or (week.monday - labelled[-1].monday).days >= days / _LABELS + 1:
            labelled.append(week)
    dates = [(across(week), _date(week)) for week in labelled]
    rows = [(_date(w), [_cell(getattr(w, name)) for name in reversed(_SERIES)]) for w in weeks]
    return LineChart(rows, lines, levels, dates) if lines else None


def confusion_grid(confusions: Sequence[Confusion]) -> Grid | None:
    """The most missed keys against what was most often chosen for them."""
    if not (worst := confusions[:_KEYS]):
        return None
    chosen = sum((each.wrong_choices for each in worst), Counter[str]())
    choices = [text for text, _ in ranked(chosen)[:_CHOICES]]
    most = max(each.wrong_choices[text] for each in worst for text in choices)
    rows = [
        (each, [(n := each.wrong_choices[text], ceil(_SHADES * n / most)) for text in choices])
        for each in worst
    ]
    return Grid(choices, rows)


def _date(week: Week) -> str:
    return f"{week.monday.day} {week.monday:%b}"


def _cell(rate: Rate) -> str:
    return f"{rate.percent}% ({rate.right} of {rate.total})" if rate.total else "–"


def _down(percent: int) -> str:
    return f"{_TOP + _HEIGHT * (1 - percent / 100):.0f}"
