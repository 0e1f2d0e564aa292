"""Learners who tap with no thinking time, over HTTP on loopback, as the practice page does."""

import html
import json
import math
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.client import HTTPConnection
from typing import NamedTuple

from benchmarks.installation import Installation
from clozewise.environment import shipped
from itembank.starter_files import read_starter

LEARNERS = 30

_QUESTION = re.compile(r'data-focus>(.*?)<span class="gap">.*?</span></span>(.*?)</p>')
OPTION = re.compile(r'formaction="([^"]+)" name="choice" value="(\d)">([^<]+)<')
_TOKEN = "0" * 32


class Speed(NamedTuple):
    answers_per_s: float
    p95_ms: float


class StatusError(RuntimeError):
    def __init__(self, path: str, status: int) -> None:
        super().__init__(f"{path}: {status}")
        self.status = status


class Browser:
    """One signed-in person's connection."""

    def __init__(self, port: int, cookie: str, timeout: float = 60) -> None:
        self._http, self._page = HTTPConnection("127.0.0.1", port, timeout=timeout), ""
        self._headers = {
            "Cookie": f"clozewise_session={cookie}; clozewise_csrf={_TOKEN}; zone=UTC",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def call(self, path: str, body: bytes | None = None) -> str:
        """The page; or, of a form that was taken, where it leads."""
        extra = {"X-Card": "1", "X-CSRFToken": _TOKEN} if body else {}
        self._http.request("POST" if body else "GET", path, body, self._headers | extra)
        response = self._http.getresponse()
        self._page = response.read().decode()
        if response.status != 200 and not (body and response.status == 302):
            raise StatusError(path, response.status)
        return response.getheader("Location") or self._page

    def close(self) -> None:
        self._http.close()

    def tap(self, practice_page: str, rightly: bool) -> float:
        """The answer's time in milliseconds. A new round is started if the last is over."""
        if not OPTION.search(self._page):
            self.call(practice_page)
        options, gap = OPTION.findall(self._page), _QUESTION.search(self._page)
        # A reading question is answered by a guess.
        key = _keys().get(html.unescape("___".join(gap.groups())), "on") if gap else options[0][2]
        url, place, _ = next(each for each in options if (each[2] == key) == rightly)
        sent = time.perf_counter()
        self.call(url, f"choice={place}&latency_ms=5000".encode())
        return (time.perf_counter() - sent) * 1000


class Load:
    def __init__(self, installation: Installation, items: int = 0, answers: int = 0) -> None:
        self._installation = installation
        code = f"from benchmarks.school import fill; fill({LEARNERS}, {items}, {answers})"
        self.page, self.cookies = json.loads(in_shell(installation, code))

    def run(self, answers_each: int) -> Speed:
        """Raises unless every answer was acknowledged and stored."""
        gate, stored = threading.Barrier(LEARNERS + 1), self._stored()
        with ThreadPoolExecutor(LEARNERS) as pool:
            jobs = [pool.submit(self._learner, each, answers_each, gate) for each in self.cookies]
            gate.wait(120)
            began = time.perf_counter()
            times = sorted(ms for job in jobs for ms in job.result())
            elapsed = time.perf_counter() - began
        if self._stored() - stored != len(times):
            raise RuntimeError("The database does not hold exactly the acknowledged answers.")
        return Speed(len(times) / elapsed, times[math.ceil(0.95 * len(times)) - 1])

    def _learner(self, cookie: str, count: int, gate: threading.Barrier) -> list[float]:
        """Three answers in four are right. Starting each new session counts in the total time."""
        browser = Browser(self._installation.port, cookie)
        browser.call(self.page)
        _keys()  # read before the clock starts
        gate.wait(120)
        return [browser.tap(self.page, rightly=number % 4 != 3) for number in range(count)]

    def _stored(self) -> int:
        return int(in_shell(self._installation, "print(Answer.objects.count())"))


def in_shell(installation: Installation, code: str) -> str:
    result = installation.run("manage", "shell", "-v", "0", "-c", code, timeout=1800)
    if result.returncode:
        raise RuntimeError(result.stderr)
    return result.stdout


@cache
def _keys() -> dict[str, str]:
    patterns = read_starter(shipped("fixtures") / "starter")
    return {item.content.stem: item.content.key for each in patterns for item in each.items}
