"""`clozewise backup` and `restore` of an installation with 20,000 items and many answers.

It uses PostgreSQL if TEST_DATABASE_URL is set, and else SQLite.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.installation import installation_in
from benchmarks.processes import timed
from benchmarks.report import Figure, arguments, report

_FILL = """
from benchmarks.school import fill
from clozewise.startup import prepare_installation
prepare_installation()
fill(1, 20_000, {answers})"""


def measure(answers: int) -> Iterator[Figure]:
    with (
        TemporaryDirectory() as first,
        TemporaryDirectory() as second,
        installation_in(Path(first), PYTHONPATH=str(Path(__file__).parents[1])) as old,
        installation_in(Path(second)) as new,
    ):
        old.run("manage", "shell", "-c", _FILL.format(answers=answers)).check_returncode()
        file = old.folder / "school.zip"
        for command, installation in (("backup", old), ("restore", new)):
            with patch.dict(os.environ, installation.environment):
                run = timed(installation.data, command, file)
            yield Figure(f"{command}_s", run.seconds)
            yield Figure(f"{command}_peak_mb", run.peak_megabytes)
        yield Figure("file_mb", file.stat().st_size / 1e6)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--answers", type=int, default=1_000_000)
    report(measure(parser.parse_args().answers))
