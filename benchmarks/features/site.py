"""A running installation with a class in it, and the clock that features are timed by."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.utils import timezone

from benchmarks.clock import processor_seconds
from benchmarks.features.inputs import Inputs
from benchmarks.installation import Installation, wait_for
from benchmarks.load import Browser
from benchmarks.school import fill_for_teacher
from itembank.content import Level
from jobs.control import cancel_job
from jobs.models import Job
from tutor.accounts.models import User
from tutor.classes.classrooms import save_classroom
from tutor.classes.models import Classroom
from tutor.practice.models import Answer

LEARNERS, USUAL_ITEMS, USUAL_ANSWERS = 30, 500, 6_000

_LONGEST_WAIT = 3_600
_POLL_SECONDS = 0.2
_IDLE = 0.3  # of a core, which the workers' polling stays under


class Time(NamedTuple):
    seconds: float
    cpu_seconds: float


class Visitor(Browser):
    """One who also uploads and downloads files. A relative path is taken from `home`."""

    def __init__(self, port: int, cookie: str, home: str) -> None:
        super().__init__(port, cookie)
        self._home, self._http.timeout = home, _LONGEST_WAIT

    def fetch(self, path: str, form: Mapping[str, object] | None = None) -> str:
        """The page or file; or, of a form that was taken, where it leads."""
        headers = self._headers | {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": "0" * 32}
        body = None if form is None else encode_multipart(BOUNDARY, dict(form))
        self._http.request("POST" if body else "GET", urljoin(self._home, path), body, headers)
        response = self._http.getresponse()
        content = response.read()
        if response.status != 200 and not (body and response.status == 302):
            raise RuntimeError(f"{path}: {response.status}")
        return response.getheader("Location") or content.decode(errors="replace")

    def poll(self, path: str) -> str:
        """As the page does, until it stops asking."""
        while 'hx-trigger="' in (page := self.fetch(path)):
            time.sleep(_POLL_SECONDS)
        return page


class Site:
    def __init__(self, installation: Installation, inputs: Inputs, scale: int) -> None:
        self.installation, self.inputs = installation, inputs
        stems = inputs.stems(USUAL_ITEMS * scale, "on")
        self.school = fill_for_teacher(LEARNERS, len(stems), USUAL_ANSWERS * scale, stems)
        self.classroom = Classroom.objects.get(pk=self.school["classroom"])
        self.school["code"] = self.classroom.code
        for model in (User, Answer):  # simulated ones are left out of much
            model.objects.update(origin=User.Origin.REAL)
        self.times: list[Time] = []  # of the feature under way

    def teacher(self, classroom: Classroom | None = None) -> Visitor:
        home = f"/desk/classes/{(classroom or self.classroom).pk}/"
        return Visitor(self.installation.port, self.school["teacher"], home)

    def learner(self) -> Visitor:
        return Visitor(self.installation.port, self.school["cookies"][0], "/practice/")

    def new_class(self) -> Classroom:
        teacher = self.classroom.teachers.get()
        return save_classroom(Classroom(name="New", level=Level.B1), teacher, uses_starter=True)

    def file(self, name: str, content: str | bytes) -> Path:
        path = self.installation.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *arguments: object) -> None:
        result = self.installation.run(*arguments, timeout=_LONGEST_WAIT)
        if result.returncode:
            raise RuntimeError(f"clozewise {arguments}: {result.stderr}")

    def wait_for_jobs(self) -> None:
        wait_for(lambda: not Job.objects.filter(status__in=Job.ACTIVE).exists(), _LONGEST_WAIT)

    @contextmanager
    def timed(self) -> Iterator[None]:
        cpu_seconds, began = _cpu_seconds(), time.perf_counter()
        yield
        self.times.append(Time(time.perf_counter() - began, _cpu_seconds() - cpu_seconds))

    @contextmanager
    def running(self, feature: str) -> Iterator[None]:
        """It has the machine to itself. A job that it leaves, such as a check, is cancelled."""
        self.times, began = [], timezone.now()
        self.inputs.begin(feature)
        wait_for(_is_idle, _LONGEST_WAIT)
        try:
            yield
        finally:
            for job in Job.objects.filter(status__in=Job.ACTIVE):
                cancel_job(job)
        if failed := Job.objects.filter(status=Job.Status.FAILED, created_at__gte=began).first():
            raise RuntimeError(f"{failed}: {failed.message}\n{self.installation.output}")


def _cpu_seconds() -> float:
    """Of this process and all under it: the server, workers and commands."""
    return processor_seconds([os.getpid()])


def _is_idle() -> bool:
    before, seconds = _cpu_seconds(), 0.1
    time.sleep(seconds)
    return _cpu_seconds() - before <= _IDLE * seconds
