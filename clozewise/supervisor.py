"""Keep child processes running until a signal says to stop."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from types import TracebackType

_GRACE_SECONDS = 5

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, services: Sequence[tuple[str, ...]]) -> None:
        self._services = services
        self._children: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
        self.stopping = threading.Event()

    def __enter__(self) -> Supervisor:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stopping.set())
        for service in self._services:
            self._spawn(service)
        return self

    def watch(self) -> None:
        while not self.stopping.wait(1):
            for service, child in self._children.items():
                if child.poll() is not None:
                    logger.warning("Restarting %s, which ended (%s).", service[0], child.returncode)
                    _kill_group(child)
                    self._spawn(service)

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        logger.info("Stopping.")
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        for child in self._children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            _kill_group(child)  # a job cut short is taken up again at the next start

    def _spawn(self, service: tuple[str, ...]) -> None:
        # -P keeps the current folder, which may hold a `jobs` or `tutor` of its own, off the path.
        self._children[service] = subprocess.Popen(
            [sys.executable, "-P", "-m", "clozewise.services", *service],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,  # Celery's farewells; the log is on standard error
            start_new_session=True,
        )


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    """Web workers outlive their parent unless its whole group is ended."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.communicate()
