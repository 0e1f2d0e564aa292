"""Time the `clozewise` command as a user runs it."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

from benchmarks.installation import COMMAND


class Run(NamedTuple):
    seconds: float
    peak_megabytes: float
    output: str


def timed(data_folder: Path, *arguments: object) -> Run:
    """Memory is sampled, since the kernel's own peak starts from that of the parent process."""
    started, peak = time.perf_counter(), 0
    with TemporaryFile("w+", encoding="utf-8") as output:
        process = psutil.Popen(
            [COMMAND, *map(str, arguments)],
            env=os.environ | {"CLOZEWISE_DATA": str(data_folder)},
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        while process.poll() is None:
            time.sleep(0.05)
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
        if process.returncode:
            raise RuntimeError(f"clozewise {arguments} failed")
        output.seek(0)
        return Run(time.perf_counter() - started, peak / 1e6, output.read())
