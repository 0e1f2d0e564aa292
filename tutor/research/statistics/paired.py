"""Statistics of two measurements of the same things: by two raters, or by two methods."""

from collections.abc import Collection, Hashable
from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.stats.contingency import crosstab
from statsmodels.stats import contingency_tables, inter_rater


class Agreement(NamedTuple):
    kappa: float | None = None
    low: float | None = None
    high: float | None = None


class McNemar(NamedTuple):
    only_first: int
    only_second: int
    p: float | None


class TTest(NamedTuple):
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    t: float | None = None
    p: float | None = None


def kappa(first: Collection[Hashable], second: Collection[Hashable]) -> Agreement:
    """Cohen's, unweighted. A rater who always says the same gives none."""
    if min(len(set(first)), len(set(second))) < 2:
        return Agreement()
    labels = list({*first, *second})
    table = crosstab(list(first), list(second), levels=(labels, labels)).count
    if np.trace(table) == table.sum():  # its variance is zero, and so is no guide
        return Agreement(1.0)
    with np.errstate(invalid="ignore"):
        found = inter_rater.cohens_kappa(table)
    if not found.var_kappa > 0:
        return Agreement(float(found.kappa))
    return Agreement(float(found.kappa), max(-1.0, found.kappa_low), min(1.0, found.kappa_upp))


def mcnemar(first: Collection[bool], second: Collection[bool]) -> McNemar:
    """Exact, and two-sided."""
    table = crosstab(list(first), list(second), levels=([True, False], [True, False])).count
    only_first, only_second = int(table[0, 1]), int(table[1, 0])
    p = float(contingency_tables.mcnemar(table).pvalue) if only_first + only_second else None
    return McNemar(only_first, only_second, p)


def paired_t(first: Collection[float], second: Collection[float]) -> TTest:
    differences = np.subtract(list(first), list(second))
    if len(differences) < 2 or np.allclose(differences, differences[0]):
        return TTest(float(differences.mean()) if len(differences) else None)
    found = stats.ttest_rel(list(first), list(second))
    figures = differences.mean(), *found.confidence_interval(), found.statistic, found.pvalue
    return TTest(*map(float, figures))
