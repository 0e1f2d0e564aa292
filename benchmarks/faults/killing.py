"""Kill each part of a site in turn, while a class practises and its teacher's texts are drafted."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle, pairwise
from pathlib import Path
from random import Random

from benchmarks.faults.audit import (
    ACTIVE_JOBS,
    DRAFTS,
    UNTALLIED,
    audit_answers,
    audit_jobs,
    audit_sharing,
    count,
)
from benchmarks.faults.people import Learners, Teacher
from benchmarks.faults.sites import Embedded, OnServers, Site
from benchmarks.load import LEARNERS, Load
from benchmarks.texts import corpus_lines, first_words

_JOBS = 4  # at once, so that a worker has something to do while a lost turn's lease runs out
_WORDS = (50, 50, 50, 50, 50, 500)  # short texts show a recovery soon, and long ones take turns
_PATIENCE_SECONDS = 400
_RUNNING = "SELECT id, turn, lease_ends_at FROM jobs_job WHERE status = 'running'"
_TALLIED = "SELECT sum(correct + wrong) FROM practice_learnertally"


def run_trial(
    kind: type[Embedded | OnServers], folder: Path, data: Path, kills: int
) -> Counter[str]:
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        site = kind(folder, stack)
        found = _Trial(site, data).run(kills)
        if isinstance(site, OnServers):
            found.update(audit_sharing(site))
    return found


class _Trial:
    def __init__(self, site: Site, data: Path) -> None:
        load = Load(site.installation)
        self._site, self._learners, self._teacher = site, Learners(site, load), Teacher(site, load)
        self._texts, self._random = _overlapping_texts(data), Random()
        self._found = Counter(lost=0, duplicated=0, stuck=0, kills=0, kills_during_a_turn=0)

    def run(self, kills: int) -> Counter[str]:
        site, found, answers = self._site, self._found, self._learners.answers
        with self._learners.practising():
            is_working = self._recovers()
            for part in site.parts * kills:
                is_working = is_working and self._survives(part)
        _comes_true(lambda: not count(site, ACTIVE_JOBS) and not count(site, UNTALLIED))
        found.update(stuck=int(not is_working), acknowledged=len(answers))
        found.update(resent=sum(each.tries > 1 for each in answers))
        found.update(audit_answers(site, answers))
        found.update(audit_jobs(site, self._teacher.texts))
        return found

    def _survives(self, part: str) -> bool:
        """The kill comes at a random moment. A turn is live if its lease was renewed just now."""
        earlier = set(self._site.query(_RUNNING))
        time.sleep(self._random.uniform(0.6, 1.6))
        running = [job for job, *_ in set(self._site.query(_RUNNING)) - earlier]
        began = time.monotonic()
        with self._site.outage(part, running):
            is_working = part != "redis" or self._works_without_broker()
        self._found.update(kills=1, kills_during_a_turn=int(bool(running)))
        is_working = is_working and self._recovers()
        outcome = f"back in {time.monotonic() - began:.0f} s" if is_working else "STUCK"
        name = self._site.installation.folder.name
        print(f"{name} {self._found['kills']}: {part} {outcome}", file=sys.stderr)
        return is_working

    def _works_without_broker(self) -> bool:
        answers, began = self._learners.answers, time.perf_counter()
        before, slowest = len(answers), "slowest_text_form_ms_without_broker"
        self._teacher.add_text(next(self._texts))
        self._found[slowest] = max(self._found[slowest], int(1000 * (time.perf_counter() - began)))
        goes_on = _comes_true(lambda: len(answers) >= before + LEARNERS)
        self._found.update(acknowledged_without_broker=len(answers) - before)
        return goes_on

    def _recovers(self) -> bool:
        """Answers are acknowledged, drafts are stored, and the periodic tallying runs."""
        before = self._signs_of_life()

        def has_recovered() -> bool:
            if count(self._site, ACTIVE_JOBS) < _JOBS:
                self._teacher.add_text(next(self._texts))
            return all(new > old for new, old in zip(self._signs_of_life(), before, strict=True))

        return _comes_true(has_recovered)

    def _signs_of_life(self) -> tuple[int, int, int]:
        return len(self._learners.answers), count(self._site, DRAFTS), count(self._site, _TALLIED)


def _overlapping_texts(data: Path) -> Iterator[str]:
    """Each shares sentences with the last, so that jobs race to store the same ones."""
    lines = corpus_lines(data, "tatoeba")
    return map("".join, pairwise(first_words(lines, words) for words in cycle(_WORDS)))


def _comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (is_true := condition()) and time.monotonic() < deadline:
        time.sleep(0.4)
    return is_true
