"""Time the `clozewise` command as a user runs it."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "clozewise"]


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float
    output: str


def timed(data_folder: Path, *arguments: object) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        env=os.environ | {"CLOZEWISE_DATA": str(data_folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"clozewise {arguments} failed")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Run(time.perf_counter() - started, usage.ru_maxrss / unit, output)
