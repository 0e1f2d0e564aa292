"""Is anything lost, stored twice or left stuck when Clozewise's processes are killed?

Thirty learners practise and texts are drafted, while each part gets SIGKILL in turn. The next kill
waits until all is working again. It starts a PostgreSQL and a Redis of its own.
"""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.faults.holdups import measure_holdups
from benchmarks.faults.killing import run_trial
from benchmarks.faults.sites import Embedded, OnServers
from benchmarks.report import Figure, arguments, report

_SITES: dict[str, type[Embedded | OnServers]] = {"servers": OnServers, "embedded": Embedded}
_FAULTS = ("lost", "duplicated", "stuck")
_TOTALS = ("acknowledged", "kills", "kills_during_a_turn", "jobs_finished")


def run_trials(names: list[str], folder: Path, data: Path, kills: int) -> dict[str, Counter[str]]:
    """Side by side, since each spends much of its time waiting."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # or the workers' threads would crowd each other
    with ThreadPoolExecutor() as pool:
        trials = pool.map(lambda name: run_trial(_SITES[name], folder / name, data, kills), names)
        return dict(zip(names, trials, strict=True))


def figures_of(trials: dict[str, Counter[str]]) -> Iterator[Figure]:
    for site, found in trials.items():
        yield from (Figure(f"{site}_{name}", value) for name, value in found.items())
    for name in (*_TOTALS, "jobs_failed_with_a_reason", *_FAULTS) if trials else ():
        yield Figure(name, sum(found[name] for found in trials.values()))


def main() -> None:
    parser, parts = arguments(__doc__), [*_SITES, "holdups"]
    parser.add_argument("--kills", type=int, default=20, help="of each part")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the logs")
    chosen = parser.parse_args()
    wanted = chosen.only or parts
    with TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)  # for PostgreSQL's user
        folder = (chosen.keep or Path(scratch)).resolve()
        holdups = measure_holdups(folder / "holdups", chosen.data) if "holdups" in wanted else []
        trials = run_trials([s for s in _SITES if s in wanted], folder, chosen.data, chosen.kills)
    report([*holdups, *figures_of(trials)])
    if any(found[name] for found in trials.values() for name in _FAULTS):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
