import json
from typing import IO

import click

from clozewise.cli.console import say


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--encoding", default="", help="Such as cp1251, if items' names come out wrong.")
def analyse(file: IO[bytes], encoding: str) -> None:
    """Print the item analysis of a table of marks: a row per learner, a column per item."""
    import numpy as np

    from clozewise import environment
    from generation.limits import read_bounded
    from tutor.research.score_files import read_scores
    from tutor.research.statistics.items import alpha, analyse_test

    limits = environment.limits()
    names, columns, notes = read_scores(read_bounded(file, limits), limits.unpacked_bytes, encoding)
    marks = np.array(columns, dtype=float).T
    items = [
        {"name": name, **figures._asdict()}
        for name, figures in zip(names, analyse_test(marks), strict=True)
    ]
    found = {"learners": len(marks), "alpha": alpha(marks), "items": items}
    if found["alpha"] is None or any(item["discrimination"] is None for item in items):
        notes.append("A null means not enough data: the marks that it rests on do not vary.")
    for note in notes:
        say(note)
    click.echo(json.dumps(found, ensure_ascii=False))
