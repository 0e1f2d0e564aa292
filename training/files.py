"""Read the labelled tables, and write what is fitted to them."""

import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

DATA = Path(__file__).parent / "data"


def read_rows(paths: Iterable[Path]) -> Iterator[dict[str, str]]:
    """Of tab-separated files, in which a quotation mark is only text."""
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def write_json(path: Path, fitted: object, indent: int | None = None) -> None:
    path.write_text(json.dumps(fitted, indent=indent) + "\n", encoding="utf-8")
