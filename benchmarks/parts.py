"""Run a generator's benchmark: all of its parts, or those named by --only."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Figure, arguments, report
from clozewise import environment
from generation.shelves import Shelves

type Part = Callable[[Path, Shelves, Path], Iterator[Figure]]  # given the data and a scratch folder


def run(description: str | None, parts: Mapping[str, Part]) -> None:
    parser = arguments(description)
    parser.add_argument("--only", choices=parts, action="append")
    chosen = parser.parse_args()
    with TemporaryDirectory() as scratch:
        # Shipped counts only, whatever this computer's own installation has imported.
        shelves = replace(environment.shelves(), corpora=Path(scratch, "corpora"))
        wanted = [part for name, part in parts.items() if name in (chosen.only or parts)]
        report(chain.from_iterable(part(chosen.data, shelves, Path(scratch)) for part in wanted))
