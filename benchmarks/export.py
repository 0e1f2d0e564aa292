"""`clozewise export` of 1,000,000 answers against a bare SQL dump, while learners answer.

The dump is one query for the same answers, joined to their sessions, items and usages, written by
the driver and the csv module with no Django, no ordering and no start-up. The export is the whole
command, with all its tables. It uses PostgreSQL if TEST_DATABASE_URL is set, and else SQLite.
"""

import csv
import json
import math
import os
import resource
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg2

from benchmarks.installation import Installation, installation_in
from benchmarks.load import Browser, in_shell
from benchmarks.processes import timed
from benchmarks.report import Figure, arguments, report

_ANSWERS_EACH, _ITEMS = 5_000, 100_000
_THINKING_SECONDS = 0.5
_RUNS = {
    "default": ("export",),
    "zip": ("export.zip",),
    **{name: ("export", "--format", name) for name in ("csv", "parquet", "datashop")},
}

_FILL = """
import json
from benchmarks.school import fill_for_teacher
school = fill_for_teacher({learners}, {items}, {answers})
researcher = User.objects.create_user("researcher", role="researcher")
Share.objects.create(classroom_id=school["classroom"], researcher=researcher)
print(json.dumps(school))"""
# Only real answers are exported, so this sets the size of an export. Every tenth learner from the
# second has met nearly all the items too, so that only the number of answers differs.
_MAKE_REAL = """
some = list(User.objects.filter(role="learner").order_by("pk"))[{first}::{step}]
User.objects.filter(pk__in=[each.pk for each in some]).update(origin="real")
Answer.objects.filter(showing__learner__in=some).update(origin="real")"""
_DUMP = """
SELECT s.id, e.classroom_id, s.learner_id, e.id, v.id, i.id, v.number, i.kind, u.id, u.head,
    u."key", u.object, u.pattern_id, s.mode, CAST(s.option_ids AS text), CAST(a.responses AS text),
    a.is_correct, s.is_unseen, s.reason, s.follows_id, s."match", s.condition,
    CAST(s.displayed_at AS text), CAST(a.answered_at AS text), a.time_zone,
    CAST(a.local_day AS text), a.latency_ms, a.first_language, a.origin
FROM practice_answer a JOIN practice_showing s ON s.id = a.showing_id
JOIN practice_session e ON e.id = s.session_id JOIN itembank_itemversion v ON v.id = s.version_id
JOIN itembank_item i ON i.id = v.item_id LEFT JOIN itembank_usage u ON u.id = v.usage_id
WHERE a.origin = 'real'"""


def measure(answers: int) -> Iterator[Figure]:
    learners = answers // _ANSWERS_EACH
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as site:
        if url := site.environment.get("DATABASE_URL"):
            os.environ["DATABASE_URL"] = url  # for `timed`
        site.start()
        fill = _FILL.format(learners=learners, items=_ITEMS, answers=answers)
        school = json.loads(in_shell(site, fill))
        in_shell(site, _MAKE_REAL.format(first=1, step=10))
        yield Figure("tenth_peak_mb", _export(site, "export")[2], f"{answers // 10:,} answers")
        in_shell(site, _MAKE_REAL.format(first=0, step=1))
        yield from _against_the_dump(site, school)


def _against_the_dump(site: Installation, school: dict[str, Any]) -> Iterator[Figure]:
    with _tapping(site, school) as taps:
        time.sleep(10)
    yield _tap_figure("idle", taps)
    with _tapping(site, school) as taps, ProcessPoolExecutor(1, get_context("spawn")) as process:
        bare, bare_cpu, rows = process.submit(_dump, site.data).result()
    yield Figure("dump_s", bare, f"{rows:,} rows; {bare_cpu:.1f} s of CPU")
    yield _tap_figure("dump", taps)
    for name, options in _RUNS.items():
        with _tapping(site, school) as taps:
            seconds, cpu, megabytes = _export(site, *options)
        note = f"{seconds:.1f} s; {cpu:.1f} s of CPU, {cpu / bare_cpu:.2f} times the dump's"
        yield Figure(f"{name}_over_dump", seconds / bare, note)
        yield Figure(f"{name}_peak_mb", megabytes)
        yield _tap_figure(name, taps)


def _dump(data: Path) -> tuple[float, float, int]:
    """Its seconds, its seconds of CPU, and its rows."""
    began, began_cpu, rows = time.perf_counter(), time.process_time(), 0
    url, path = os.environ.get("DATABASE_URL"), data.with_name("dump.csv")
    database: Any = psycopg2.connect(url) if url else sqlite3.connect(data / "clozewise.sqlite3")
    with closing(database), path.open("w", newline="", encoding="utf-8") as file:
        cursor = database.cursor("dump") if url else database.cursor()
        cursor.execute(_DUMP)
        while some := cursor.fetchmany(5_000):
            csv.writer(file).writerows(some)
            rows += len(some)
    return time.perf_counter() - began, time.process_time() - began_cpu, rows


def _export(site: Installation, name: str, *options: str) -> tuple[float, float, float]:
    """Its seconds, its seconds of CPU, and its peak of memory."""
    (folder := site.folder / "exported").mkdir()
    before = _cpu_of_children()
    run = timed(site.data, "export", "--output", folder / name, *options)
    shutil.rmtree(folder)
    return run.seconds, _cpu_of_children() - before, run.peak_megabytes


def _cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


@contextmanager
def _tapping(site: Installation, school: dict[str, Any]) -> Iterator[list[float]]:
    """The time of each tap that is made during the block. It raises if one fails."""
    times: list[float] = []
    ended, cookies = threading.Event(), school["cookies"]

    def learner(place: int) -> None:
        browser = Browser(site.port, cookies[place])
        ended.wait(_THINKING_SECONDS * place / len(cookies))
        for number in count():
            times.append(browser.tap(school["page"], rightly=number % 4 != 3))
            if ended.wait(_THINKING_SECONDS):
                return

    with ThreadPoolExecutor(len(cookies)) as pool:
        learners = [pool.submit(learner, place) for place in range(len(cookies))]
        try:
            yield times
        finally:
            ended.set()
        for each in learners:
            each.result()


def _tap_figure(name: str, times: list[float]) -> Figure:
    p95 = sorted(times)[math.ceil(0.95 * len(times)) - 1]
    return Figure(f"{name}_tap_p95_ms", p95, f"{len(times)} taps")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000, help="at least 50,000")
    report(measure(parser.parse_args().answers))
