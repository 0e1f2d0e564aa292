"""Measure the preposition generator. All parts together take about 25 minutes on two cores."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.prepositions import families, levels, mining, options, validity
from benchmarks.report import arguments, report
from clozewise import environment

PARTS = {
    "options": options.measure,
    "validity": validity.measure,
    "levels": levels.measure,
    "mining": mining.measure,
    "families": families.measure,
}

parser = arguments(__doc__)
parser.add_argument("--only", choices=PARTS, action="append")
chosen = parser.parse_args()
with TemporaryDirectory() as scratch:
    # Shipped counts only, whatever this computer's own installation has imported.
    shelves = replace(environment.shelves(), corpora=Path(scratch, "corpora"))
    parts = [measure for name, measure in PARTS.items() if name in (chosen.only or PARTS)]
    report(chain.from_iterable(measure(chosen.data, shelves, Path(scratch)) for measure in parts))
