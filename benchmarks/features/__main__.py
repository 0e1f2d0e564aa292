"""Time every feature through its page and its command, on a usual input and one ten times larger.

Each size has a real installation of its own, on PostgreSQL if TEST_DATABASE_URL is set.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.features.running import Result, run_features
from benchmarks.report import Figure, arguments, report


def measure(data: Path, only: list[str], seed: int) -> Iterator[Figure]:
    # Django can be set up only once in a process, and each size has its own database.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        usual = pool.submit(run_features, data, only, seed, scale=1).result()
        large = pool.submit(run_features, data, only, seed, scale=10).result()
    for name, result in usual.items():
        yield Figure(f"{name}_s", result.seconds, _note(result))
        if larger := large.get(name):
            growth = f"{larger.seconds / result.seconds:.1f} times as long"
            yield Figure(f"{name}_10x_s", larger.seconds, f"{_note(larger)}; {growth}")


def _note(result: Result) -> str:
    return "; ".join(filter(None, [result.amount, f"{result.cpu_seconds:.2f} s of CPU"]))


parser = arguments(__doc__)
parser.add_argument("--only", action="append", default=[], help="A name, or a pattern: 'export_*'.")
parser.add_argument("--seed", type=int, default=0, help="Of the inputs.")
chosen = parser.parse_args()
report(measure(chosen.data.resolve(), chosen.only, chosen.seed))
