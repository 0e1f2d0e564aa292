"""How every benchmark takes its data folder, and prints a table and then one JSON line."""

import argparse
import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    name: str  # its key in the JSON line
    value: float
    note: str = ""


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    return parser


def share(name: str, part: int, whole: int) -> Figure:
    """With its 95% Wilson interval."""
    n, z = max(whole, 1), 1.96
    middle, scale = part + z * z / 2, n + z * z
    margin = z * math.sqrt(part * (n - part) / n + z * z / 4)
    interval = f"{(middle - margin) / scale:.1%} to {(middle + margin) / scale:.1%}"
    return Figure(name, part / n, f"{part} of {whole}; {interval}")


def report(figures: Iterable[Figure]) -> None:
    values = {}
    for figure in figures:
        values[figure.name] = round(figure.value, 4)
        print(f"{figure.name:44} {figure.value:10.3f}  {figure.note}", flush=True)
    print(json.dumps(values))
