"""Run the chosen features at one size. This process joins the installation, as a worker does."""

import os
import traceback
from fnmatch import fnmatch
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.features.inputs import Inputs
from benchmarks.installation import installation_in
from clozewise.cli.console import say, set_up_django

if TYPE_CHECKING:
    from benchmarks.features.declaring import Feature
    from benchmarks.features.site import Site


class Result(NamedTuple):
    seconds: float
    cpu_seconds: float
    amount: str

    @property
    def note(self) -> str:
        return "; ".join(filter(None, [self.amount, f"{self.cpu_seconds:.2f} s of CPU"]))


type Results = dict[str, Result | None]


def run_features(data: Path, only: list[str], seed: int, scale: int) -> Results:
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
        os.environ.update(installation.environment)
        set_up_django()
        from benchmarks.features.site import Site

        features = [each for each in _chosen(only, scale) if each.amount or scale == 1]
        installation.start()
        site = Site(installation, Inputs(data, seed), scale)
        return {each.name: _run(each, site, scale) for each in features}


def _chosen(only: list[str], scale: int) -> list[Feature]:
    from benchmarks.features import classes, corpora, items, operating, research, texts

    # Texts are drafted while the worker has loaded no model, and before any corpus is added.
    modules = texts, items, classes, research, corpora, operating
    features: list[Feature] = [each for module in modules for each in module.FEATURES]
    for pattern in only:
        if not any(fnmatch(each.name, pattern) for each in features):
            names = ", ".join(each.name for each in features)
            raise SystemExit(f"No feature is called {pattern}. There are: {names}.")
    if not only:
        return [each for each in features if scale not in each.by_name_at]
    return [each for each in features if any(fnmatch(each.name, pattern) for pattern in only)]


def _run(feature: Feature, site: Site, scale: int) -> Result | None:
    """None if it fails, which should not cost the rest of a long run."""
    name, amount, work, _ = feature
    size = amount.usual * scale if amount else 0
    try:
        with site.running(name):
            work(site, size)
    except Exception:
        say(f"{name} failed.\n{traceback.format_exc()}")
        return None
    seconds, cpu_seconds = map(median, zip(*site.times, strict=True))
    result = Result(seconds, cpu_seconds, f"{size:,} {amount.unit}" if amount else "")
    say(f"{name}: {seconds:.2f} s ({result.note})")
    return result
