"""Run the chosen features at one size. This process joins the installation, as a worker does."""

import os
from fnmatch import fnmatch
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.features.inputs import Inputs
from benchmarks.installation import Installation, installation_in
from clozewise.cli.console import say, set_up_django

if TYPE_CHECKING:
    from benchmarks.features.declaring import Feature


class Result(NamedTuple):
    seconds: float
    cpu_seconds: float
    amount: str


def run_features(data: Path, only: list[str], seed: int, scale: int) -> dict[str, Result]:
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
        os.environ.update(installation.environment)
        set_up_django()
        features = [each for each in _chosen(only) if each.amount or scale == 1]
        return _run(features, installation, Inputs(data, seed), scale) if features else {}


def _chosen(only: list[str]) -> list["Feature"]:
    from benchmarks.features import classes, corpora, items, operating, texts

    # Texts are drafted while the worker has loaded no model, and before any corpus is added.
    modules = texts, items, classes, corpora, operating
    features: list[Feature] = [each for module in modules for each in module.FEATURES]
    for pattern in only:
        if not any(fnmatch(each.name, pattern) for each in features):
            names = ", ".join(each.name for each in features)
            raise SystemExit(f"No feature is called {pattern}. There are: {names}.")
    if not only:
        return [each for each in features if not each.only_by_name]
    return [each for each in features if any(fnmatch(each.name, pattern) for pattern in only)]


def _run(
    features: list["Feature"], installation: Installation, inputs: Inputs, scale: int
) -> dict[str, Result]:
    from benchmarks.features.site import Site

    installation.start()
    site, results = Site(installation, inputs, scale), {}
    for name, amount, work, _ in features:
        size = amount.usual * scale if amount else 0
        site.begin(name)
        work(site, size)
        seconds, cpu_seconds = map(median, zip(*site.end(), strict=True))
        results[name] = Result(seconds, cpu_seconds, f"{size:,} {amount.unit}" if amount else "")
        say(f"{name} {results[name].amount}: {seconds:.2f} s, and {cpu_seconds:.2f} s of CPU")
    return results
