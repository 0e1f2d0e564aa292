"""What docs/reference/sizing.md starts from: processor time, disk and memory for each answer.

It uses PostgreSQL if TEST_DATABASE_URL is set, which must be on this computer, and else SQLite.
Times are the processor's, the database's included, so waiting for a core is left out.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.clock import family, processor_seconds
from benchmarks.installation import Installation, installation_in
from benchmarks.load import LEARNERS, Browser, Load, in_shell
from benchmarks.report import Figure, arguments, report

_TAPS_EACH = 100


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
        yield from _while_practising(installation)
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
        installation.run("prepare")
        yield from map(Figure._make, _probe(installation, "time_the_work"))


def _while_practising(installation: Installation) -> Iterator[Figure]:
    installation.start()
    assert installation.process
    load = Load(installation)
    Browser(installation.port, load.cookies[0]).tap(load.page, rightly=True)  # reads the keys once
    load.run(10)
    before, servers = _probe(installation, "look_at_database")
    services = {
        _name(each): each.pid for each in psutil.Process(installation.process.pid).children()
    }
    serving, taps = [services["web"], *servers], LEARNERS * _TAPS_EACH
    began = processor_seconds(serving)
    load.run(_TAPS_EACH)
    used = processor_seconds(serving) - began
    after, _ = _probe(installation, "look_at_database")
    yield Figure("answer_ms", used * 1e3 / taps, f"web and database, over {taps} answers")
    yield Figure("bytes_per_answer", (after - before) / taps, "with all that they bring")
    for name, pid in services.items():
        largest = max(each.memory_info().rss for each in family(pid))
        yield Figure(f"{name}_process_mb", largest / 1e6, "resident, with no model loaded")


def _name(service: psutil.Process) -> str:
    words: list[str] = service.cmdline()
    return words[words.index("clozewise.services") + 1]


def _probe(installation: Installation, name: str) -> Any:
    code = (
        f"import json; from benchmarks.sizing import probes; print(json.dumps([*probes.{name}()]))"
    )
    return json.loads(in_shell(installation, code).splitlines()[-1])


if __name__ == "__main__":
    arguments(__doc__).parse_args()
    report(measure())
