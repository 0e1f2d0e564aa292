"""A class of learners and their teacher, who remember what the server has acknowledged."""

import html
import re
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPException
from itertools import cycle
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.faults.sites import Site
from benchmarks.load import OPTION, Browser, Load, StatusError, in_shell

_THINKING = (1, 4)  # seconds
_GIVE_UP_SECONDS = 300
_SIGN_IN_TEACHER = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(is_administrator=True))
print(client.session.session_key)"""


class Acknowledged(NamedTuple):
    showing: int
    choice: str
    tries: int
    seconds: float  # from the tap until its feedback


class Phone:
    """As the practice page: it sends again, less and less often, until there is a reply."""

    def __init__(self, ports: Sequence[int], cookie: str) -> None:
        self._ports, self._cookie = cycle(ports), cookie  # in turn, as a proxy would use them
        self.tries = 0

    def call(self, path: str, body: bytes | None = None) -> str:
        deadline, self.tries = time.monotonic() + _GIVE_UP_SECONDS, 0
        while time.monotonic() < deadline:
            self.tries += 1
            try:
                with closing(Browser(next(self._ports), self._cookie, timeout=10)) as browser:
                    return browser.call(path, body)
            except (OSError, HTTPException, StatusError) as error:
                if isinstance(error, StatusError) and error.status < 500:
                    raise
            time.sleep(min(5, 0.25 * 2**self.tries))
        raise TimeoutError(f"{path} got no reply")


class Learners:
    def __init__(self, site: Site, load: Load) -> None:
        self._ports, self._load = site.ports, load
        self._bell = threading.Event()
        self.answers: list[Acknowledged] = []

    @contextmanager
    def practising(self) -> Iterator[None]:
        """At the end, each still sees their last tap through."""
        with ThreadPoolExecutor(len(self._load.cookies)) as pool:
            learners = [pool.submit(self._practise, cookie) for cookie in self._load.cookies]
            try:
                yield
            finally:
                self._bell.set()
        for learner in learners:
            learner.result()

    def _practise(self, cookie: str) -> None:
        phone, random, page = Phone(self._ports, cookie), Random(), ""
        while not self._bell.wait(random.uniform(*_THINKING)):
            if not (options := OPTION.findall(page)):
                page = phone.call(self._load.page)
                continue
            url, place, text = random.choice(options)
            sent = time.perf_counter()
            page = phone.call(url, f"choice={place}&latency_ms=2000".encode())
            if 'class="result' not in page:
                raise RuntimeError(f"{url} gave no feedback: {page[:100]}")
            seconds, choice = time.perf_counter() - sent, html.unescape(text)
            self.answers.append(Acknowledged(_last_id(url), choice, phone.tries, seconds))


class Teacher:
    def __init__(self, site: Site, load: Load) -> None:
        self._phone = Phone(site.ports, in_shell(site.installation, _SIGN_IN_TEACHER).strip())
        self._form = f"/desk/classes/{_last_id(load.page)}/texts/new/"
        self.texts: list[int] = []

    def add_text(self, text: str) -> int:
        form = {"text": text, "practise": "preposition"}
        reply = self._phone.call(self._form, urlencode(form).encode())
        if not reply.startswith("/desk/"):
            raise RuntimeError("The text was refused.")
        self.texts.append(_last_id(reply))
        return self.texts[-1]


def _last_id(url: str) -> int:
    return int(re.findall(r"/(\d+)/", url)[-1])
