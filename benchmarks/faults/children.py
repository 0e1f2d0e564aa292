"""Processes that the benchmark starts itself, and so may kill."""

import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.installation import wait_for


class Child:
    def __init__(self, command: Sequence[object], log: Path, **options: Any) -> None:
        self._command, self._log, self._options = [*map(str, command)], log, options
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                self._command,
                cwd=self._log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._options,
            )

    def kill(self) -> None:
        if self._process and self._process.poll() is None:
            kill_family(psutil.Process(self._process.pid))
            self._process.wait()

    def stop(self) -> None:
        """Gently, so that PostgreSQL gives back its shared memory."""
        if self._process:
            self._process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(10)
        self.kill()


def kill_family(parent: psutil.Process) -> None:
    """SIGKILL it and its descendants. It is stopped first, so that it cannot react or fork."""
    parent.suspend()
    family = [parent, *parent.children(recursive=True)]
    for each in family:
        with suppress(psutil.NoSuchProcess):
            each.kill()
    wait_for(lambda: all(map(_is_gone, family)))


def _is_gone(process: psutil.Process) -> bool:
    try:
        return not process.is_running() or (
            process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        )
    except psutil.NoSuchProcess:
        return True
