"""The tap with 100,000 items and 1,000,000 answers stored, against a new installation's.

It uses PostgreSQL if TEST_DATABASE_URL is set, and else SQLite.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.installation import installation_in
from benchmarks.load import Load
from benchmarks.report import Figure, arguments, report

_SIZES = {"new": (0, 0), "large": (100_000, 1_000_000)}


def measure() -> Iterator[Figure]:
    with ExitStack() as stack:
        loads = {}
        for name, size in _SIZES.items():
            folder = Path(stack.enter_context(TemporaryDirectory()))
            installation = stack.enter_context(installation_in(folder))
            installation.start()
            loads[name] = Load(installation, *size)
        rounds = [{name: load.run(40) for name, load in loads.items()} for _ in range(5)]
    p95 = {name: median(each[name].p95_ms for each in rounds) for name in loads}
    for name in loads:
        yield Figure(f"{name}_answers_per_s", median(each[name].answers_per_s for each in rounds))
        yield Figure(f"{name}_p95_ms", p95[name], " ".join(f"{r[name].p95_ms:.0f}" for r in rounds))
    yield Figure("large_over_new_p95", p95["large"] / p95["new"])


if __name__ == "__main__":
    arguments(__doc__).parse_args()
    report(measure())
