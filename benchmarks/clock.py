"""The processor time of several processes together."""

from collections.abc import Iterable
from contextlib import suppress

import psutil


def family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def processor_seconds(pids: Iterable[int]) -> float:
    """Of these and all under them, living or ended."""
    total = 0.0
    for process in (each for pid in pids for each in family(pid)):
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            total += used.user + used.system + used.children_user + used.children_system
    return total
