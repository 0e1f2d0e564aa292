import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from clozewise.cli.console import ProgressPrinter, check_language, say, set_up_django

if TYPE_CHECKING:
    from generation.models import Corpus


@click.group()
def corpus() -> None:
    """Add corpora that improve the options and supply similar sentences."""


@corpus.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--as", "kind", required=True, type=click.Choice(["reference", "errors", "drafts"]))
@click.option("--l1", default="", callback=check_language, help="The writers' first language.")
def add(files: tuple[Path, ...], kind: str, l1: str) -> None:
    """Mine each file or folder. If this is stopped, the same command goes on from there."""
    _prepare()
    from generation.corpora.formats.kinds import CorpusKind
    from generation.corpus_imports import add_corpus

    with _sources(files, kind) as sources:
        outcomes = [_see_through(add_corpus(path, CorpusKind(kind), l1)) for path in sources]
    if not all(outcomes):
        raise SystemExit(1)


@corpus.command()
def tatoeba() -> None:
    """Download Tatoeba's English sentences, as a source of similar items."""
    _prepare()
    from generation.corpus_imports import add_tatoeba

    if not _see_through(add_tatoeba()):
        raise SystemExit(1)


@corpus.command(name="list")
def list_() -> None:
    """Print the added corpora as JSON Lines."""
    _prepare()
    from generation.models import Corpus

    for each in Corpus.objects.select_related("job").order_by("pk"):
        _print(each)


@corpus.command()
@click.argument("which", metavar="ID_OR_NAME")
def remove(which: str) -> None:
    """Remove a corpus and its counts."""
    _prepare()
    from generation.corpus_imports import remove_corpus
    from generation.models import Corpus

    found = [each for each in Corpus.objects.all() if which in (str(each.pk), each.name)]
    if len(found) != 1:
        raise click.ClickException(
            f"{len(found) or 'No'} corpora match “{which}”. `clozewise corpus list` gives the ids."
        )
    remove_corpus(found[0])
    say(f"Removed {found[0]}.")


def _prepare() -> None:
    set_up_django()
    from clozewise.startup import prepare_database

    prepare_database()


@contextmanager
def _sources(files: tuple[Path, ...], kind: str) -> Iterator[list[Path]]:
    """Loose drafts are one corpus, so they are gathered in a folder that keeps their paths."""
    from generation.documents.reading import SUFFIXES

    loose = [f for f in files if kind == "drafts" and f.suffix.lower() in (*SUFFIXES, ".xml")]
    if len(loose) < 2:
        yield list(files)
        return
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, f"{len(loose)} drafts")
        root = os.path.commonpath([file.resolve().parent for file in loose])
        for file in loose:
            copy = folder / file.resolve().relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        yield [folder, *(file for file in files if file not in loose)]


def _see_through(added: Corpus) -> bool:
    """Run the import to its end and report it. One that fails leaves nothing behind."""
    from generation.corpus_imports import remove_corpus
    from generation.models import Corpus
    from jobs.control import run_here
    from jobs.models import Job

    job, printer = Job.objects.get(corpus=added), ProgressPrinter()
    try:
        run_here(job, lambda: printer(f"{added}: {job.message or 'Reading'}", 0, 0))
    except KeyboardInterrupt:
        if Corpus.objects.filter(pk=added.pk, digest=None).exists():  # nothing is mined yet
            remove_corpus(added)
        raise
    if not Corpus.objects.filter(pk=added.pk).exists():
        raise click.ClickException(f"{added} was removed while it was being added.")
    added.refresh_from_db()
    if twin := job.state.get("twin"):
        say(f"{added}: {job.message}")
        remove_corpus(added)
        return _see_through(Corpus.objects.get(pk=twin))
    if job.status != Job.Status.DONE:
        say(f"Error: {added}: {job.message or 'It was cancelled.'}")
        if not added.digest:
            remove_corpus(added)
        return False
    for fault in added.faults:
        say(f"{added}: skipped {fault}")
    say(f"{added}: {job.message} Records read: {added.records:,}. Skipped: {added.skipped:,}.")
    _print(added)
    return True


def _print(each: Corpus) -> None:
    fields = ("id", "name", "kind", "language", "records", "skipped")
    status = each.job and each.job.status
    click.echo(json.dumps({name: getattr(each, name) for name in fields} | {"status": status}))
