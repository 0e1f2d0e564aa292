"""Time every feature through its page and its command, on a usual input and one ten times larger.

Each size has a real installation of its own, on PostgreSQL if TEST_DATABASE_URL is set.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.features.running import Results, run_features
from benchmarks.report import Figure, arguments, report


def figures(usual: Results, large: Results) -> Iterator[Figure]:
    for name, result in usual.items():
        if result:
            yield Figure(f"{name}_s", result.seconds, result.note)
        if result and (larger := large.get(name)):
            growth = f"{larger.seconds / result.seconds:.1f} times as long"
            yield Figure(f"{name}_10x_s", larger.seconds, f"{larger.note}; {growth}")


parser = arguments(__doc__)
parser.add_argument("--only", action="append", default=[], help="A name, or a pattern: 'export_*'.")
parser.add_argument("--seed", type=int, default=0, help="Of the inputs.")
chosen = parser.parse_args()
# Django can be set up only once in a process, and each size has its own database.
with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
    usual, large = (
        pool.submit(run_features, chosen.data.resolve(), chosen.only, chosen.seed, scale).result()
        for scale in (1, 10)
    )
report(figures(usual, large))
if failed := {name for each in (usual, large) for name in each if not each[name]}:
    raise SystemExit(f"Failed: {', '.join(sorted(failed))}.")
