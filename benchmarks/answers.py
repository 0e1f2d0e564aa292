"""Answers a second with 30 learners, alternating with Kolibri 0.19.5 if its command is given."""

import json
import subprocess
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.installation import installation_in
from benchmarks.load import LEARNERS, Load, Speed
from benchmarks.report import Figure, arguments, report

_ROUNDS, _ANSWERS_EACH = 3, 50


def ours() -> Speed:
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
        installation.start()
        return Load(installation).run(_ANSWERS_EACH)


def kolibris(command: Path, driver: Path) -> Speed:
    """In a network namespace of its own, since Kolibri's defaults reach out to the network."""
    isolated = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    options = ["--kolibri", command, "--learners", LEARNERS, "--answers", _ANSWERS_EACH]
    result = json.loads(
        subprocess.check_output([*isolated, sys.executable, driver, *map(str, options)])
    )
    return Speed(result["answers_per_s"], result["p95_ms"])


def measure(kolibri: Path | None, driver: Path) -> Iterator[Figure]:
    rounds = [(ours(), kolibris(kolibri, driver) if kolibri else None) for _ in range(_ROUNDS)]
    speed = yield from _medians("", [each for each, _ in rounds])
    if kolibri:
        theirs = yield from _medians("kolibri_", [each for _, each in rounds if each])
        yield Figure("vs_kolibri", speed.answers_per_s / theirs.answers_per_s)
        yield Figure("p95_over_kolibris", speed.p95_ms / theirs.p95_ms)


def _medians(prefix: str, rounds: list[Speed]) -> Generator[Figure, None, Speed]:
    for name, values in zip(Speed._fields, zip(*rounds, strict=True), strict=True):
        yield Figure(prefix + name, median(values), " ".join(f"{value:.0f}" for value in values))
    return Speed(*map(median, zip(*rounds, strict=True)))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--kolibri", type=Path, help="the path of its executable")
    chosen = parser.parse_args()
    report(measure(chosen.kolibri, chosen.data.parent / "tools/kolibri_answers.py"))
