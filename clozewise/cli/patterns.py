from pathlib import Path
from typing import IO

import click

from clozewise.cli.console import ProgressPrinter, say
from generation.reading.patterns.pattern import THRESHOLD


@click.group()
def patterns() -> None:
    """Learn the patterns that reading questions are made with."""


@patterns.command()
@click.argument("seeds", type=click.File("rb"))
@click.argument(
    "corpus_files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--installed", is_flag=True, help="Search the added corpora as well as the files.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, max_open=True),
    default=THRESHOLD,
    show_default=True,
    help="Keep the patterns with a precision above this.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the patterns here, in place of printing them.",
)
def learn(
    seeds: IO[bytes],
    corpus_files: tuple[Path, ...],
    installed: bool,
    threshold: float,
    output: Path | None,
) -> None:
    """Learn patterns from SEEDS, a table of questions and answers.

    The facts are looked for in CORPUS_FILES, or with none in the installation's reference corpora.
    """
    from clozewise import environment
    from generation.reading.patterns import learning
    from generation.reading.patterns.files import write_patterns
    from generation.reading.patterns.searching import index_files
    from generation.reading.patterns.seed_files import read_pairs

    if output and not output.parent.is_dir():
        raise click.UsageError(f"There is no folder {output.parent} to write to.")
    shelves, limits, progress = environment.shelves(), environment.limits(), ProgressPrinter()
    pairs = read_pairs(seeds, limits)
    parser, taxonomy = shelves.naming_parser(progress), shelves.taxonomy(progress)
    if corpus_files:
        say("Indexing the corpus files")
    library = index_files(corpus_files, limits)
    if installed or not corpus_files:
        library += shelves.counts().library
    learned = learning.learn(pairs, library, parser, taxonomy, threshold, progress)
    for pair in learned.unusable:
        say(f"Line {pair.line} is skipped: “{pair.question}” is not a simple wh-question.")
    for pair in learned.unattested:
        say(f"Line {pair.line} is skipped: no sentence has “{pair.answer}” with the other phrases.")
    if not learned.patterns:
        raise click.ClickException(
            "No pattern was learned. One needs two seeds of the same class and structure whose "
            "facts the corpora state in the same way. Add seeds or corpora, or lower --threshold."
        )
    table = write_patterns(learned.patterns).encode()
    if output:
        output.write_bytes(table)
    else:
        click.echo(table, nl=False)
    say(f"Seeds: {len(pairs)}. Patterns: {learned.candidates}. Kept: {len(learned.patterns)}.")
