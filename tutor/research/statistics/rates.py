"""A rate, with an interval that allows for one learner's answers being alike."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from statsmodels.regression.linear_model import WLS
from statsmodels.stats.proportion import proportion_confint

_UPPER_TAIL = 0.975


@dataclass(frozen=True)
class Estimate:
    count: int
    total: int
    clusters: int
    interval: tuple[float, float] | None  # 95%; None with fewer than two clusters

    @property
    def rate(self) -> float | None:
        return self.count / self.total if self.total else None


def estimate(outcomes: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Wilson's interval, at the number of independent answers that would tell as much."""
    _, which, sizes = np.unique(np.asarray(clusters), return_inverse=True, return_counts=True)
    counts = np.bincount(which, weights=np.asarray(outcomes, dtype=float))
    count, total = int(counts.sum()), int(sizes.sum())
    if len(sizes) < 2:
        return Estimate(count, total, len(sizes), None)
    worth = _effective_size(counts / sizes, sizes, count / total)
    low, high = proportion_confint(worth * count / total, worth, method="wilson")
    return Estimate(count, total, len(sizes), (float(low), float(high)))


def _effective_size(rates: NDArray[np.float64], sizes: NDArray[np.intp], rate: float) -> float:
    """Korn and Graubard's, kept between the number of clusters and that of answers."""
    clusters, total = len(sizes), int(sizes.sum())
    if clusters == total or rate in (0, 1):
        return clusters
    variance = WLS(rates, np.ones(clusters), weights=sizes).fit(cov_type="HC1").bse[0] ** 2
    independent = rate * (1 - rate) / max(variance, rate * (1 - rate) / total)
    few_clusters = stats.t.ppf(_UPPER_TAIL, total - 1) / stats.t.ppf(_UPPER_TAIL, clusters - 1)
    return max(clusters, float(independent * few_clusters**2))
