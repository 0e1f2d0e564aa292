"""Item analysis, as Moodle defines it, and MCIGen's rule for a plausible option."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

PLAUSIBLE_SHARE = 0.03
_NO_VARIANCE = 1e-12  # marks such as 0.1 do not add up exactly


class ItemFigures(NamedTuple):
    facility: float
    discrimination: float | None


class Draw(NamedTuple):
    """The shares of the stronger and of the weaker half that chose an option."""

    upper: float
    lower: float

    @property
    def is_plausible(self) -> bool:
        return round(min(self), 9) >= PLAUSIBLE_SHARE


def analyse_test(marks: Numbers) -> list[ItemFigures]:
    """`marks` has a row for each learner, and a column for each item."""
    totals = marks.sum(axis=1)
    return [ItemFigures(float(x.mean()), discrimination(x, totals - x)) for x in marks.T]


def discrimination(marks: Numbers, strengths: Numbers) -> float | None:
    """A strength is the score on the other items, or in adaptive practice the ability."""
    if not (_varies(marks) and _varies(strengths)):
        return None
    return float(np.corrcoef(marks, strengths)[0, 1])


def alpha(marks: Numbers) -> float | None:
    items, totals = marks.shape[1], marks.sum(axis=1)
    if items < 2 or not _varies(totals):
        return None
    return float(items / (items - 1) * (1 - marks.var(axis=0, ddof=1).sum() / totals.var(ddof=1)))


def draw(chose_it: Numbers, scores: Numbers) -> Draw | None:
    """Those who tie at the median count partly in each half, so no order of rows decides it."""
    if not _varies(scores):
        return None
    median, half = np.median(scores), len(scores) / 2
    above, tied = scores > median, scores == median
    upper = above + tied * (half - above.sum()) / max(1, int(tied.sum()))
    return Draw(float(chose_it @ upper / half), float(chose_it @ (1 - upper) / half))


def _varies(values: Numbers) -> bool:
    return len(values) > 1 and bool(values.var() > _NO_VARIANCE)
