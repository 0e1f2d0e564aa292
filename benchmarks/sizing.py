"""What docs/reference/sizing.md starts from: bytes an answer, memory a service, periodic tasks.

It uses PostgreSQL if TEST_DATABASE_URL is set, which must be on this computer, and else SQLite.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from celery import current_app
from django.db import connection

from benchmarks.installation import Installation, installation_in
from benchmarks.load import LEARNERS, Load, in_shell
from benchmarks.report import Figure, arguments, report

_TAPS_EACH = 200
_ITEMS, _ANSWERS = 3_000, 200_000
_SCANS = ("desk.tally_answers", "practice.find_suspect_items", "practice.recalibrate_items")


def measure() -> Iterator[Figure]:
    for part in (_while_practising, _of_periodic_tasks):
        with TemporaryDirectory() as folder, installation_in(Path(folder)) as installation:
            yield from part(installation)


def _while_practising(installation: Installation) -> Iterator[Figure]:
    installation.start()
    load = Load(installation)
    load.run(10)
    before = _call(installation, "database_bytes")
    load.run(_TAPS_EACH)
    taps, growth = LEARNERS * _TAPS_EACH, _call(installation, "database_bytes") - before
    yield Figure("bytes_per_answer", growth / taps, f"over {taps} answers, with all they bring")
    assert installation.process
    for service in psutil.Process(installation.process.pid).children():
        largest = max(each.memory_info().rss for each in [service, *service.children()])
        name = service.cmdline()[service.cmdline().index("clozewise.services") + 1]
        yield Figure(f"{name}_process_mb", largest / 1e6, "resident, with no model loaded")


def _of_periodic_tasks(installation: Installation) -> Iterator[Figure]:
    installation.run("prepare")
    Load(installation, _ITEMS, _ANSWERS)
    in_shell(installation, "Answer.objects.update(origin='real')")
    for task in _SCANS:
        seconds = _call(installation, "processor_seconds", task) * 1e6 / _ANSWERS
        yield Figure(f"{task}_s_per_million", seconds, f"processor time, from {_ANSWERS} answers")


def _call(installation: Installation, name: str, *values: str) -> float:
    code = f"from benchmarks.sizing import {name}; print({name}(*{values!r}))"
    return float(in_shell(installation, code))


def database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM")
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def processor_seconds(task: str) -> float:
    """Of this process and, on PostgreSQL, of the server's process that answers it."""
    current_app.loader.import_default_modules()
    processes = [psutil.Process()]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            processes.append(psutil.Process(cursor.fetchone()[0]))
    before = _used(processes)
    current_app.tasks[task]()
    return _used(processes) - before


def _used(processes: list[psutil.Process]) -> float:
    return sum(each.cpu_times().user + each.cpu_times().system for each in processes)


if __name__ == "__main__":
    arguments(__doc__).parse_args()
    report(measure())
