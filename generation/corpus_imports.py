"""Add a corpus as a job, in turns: stage its records, mine them, and publish the counts."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction

from generation.corpora.formats.kinds import CorpusKind, read_corpus
from generation.corpora.formats.reference import is_tatoeba_export
from generation.corpora.table import SUFFIX
from generation.corpora.tatoeba import CREDIT, download_tatoeba
from generation.corpora.workbench import Workbench
from generation.errors import CorpusError
from generation.models import Corpus
from jobs.control import cancel_job, resume_job, start_job
from jobs.errors import InterruptedJobError
from jobs.turns import CHORES_QUEUE, MODELS_QUEUE, Turn, job_task

_MINED_AT_ONCE = 50_000  # characters: about a second, for which each turn of a text may wait


@transaction.atomic
def add_corpus(path: Path, kind: CorpusKind, language: str) -> Corpus:
    name = path.resolve().name[:200]
    corpus = Corpus.objects.create(name=name, kind=kind, language=language, credit=name)
    return _start(corpus, source=str(path.resolve()))


def add_upload(name: str, chunks: Iterable[bytes], kind: CorpusKind, language: str) -> Corpus:
    corpus = Corpus.objects.create(name=name[:200], kind=kind, language=language, credit=name[:200])
    # Only its suffixes are kept: they tell the reader how the file is packed.
    suffixes = [s for s in Path(name).suffixes[-2:] if s[1:].isalnum() and len(s) < 10]
    source = _workroom(corpus) / "".join(["upload", *suffixes])
    with source.open("wb") as file:
        file.writelines(chunks)
    return _start(corpus, source=str(source))


@transaction.atomic
def add_tatoeba() -> Corpus:
    corpus = Corpus.objects.create(name="Tatoeba", kind=CorpusKind.REFERENCE)
    return _start(corpus, source="")


def resume_corpus(corpus: Corpus) -> None:
    if corpus.job:
        resume_job(corpus.job)


def remove_corpus(corpus: Corpus) -> None:
    """Its counts go at once. Items made from its sentences stay."""
    if corpus.job:
        cancel_job(corpus.job)
    if corpus.digest:
        table_path(corpus).unlink(missing_ok=True)
    shutil.rmtree(_workroom(corpus), ignore_errors=True)
    corpus.delete()


def table_path(corpus: Corpus) -> Path:
    return Path(settings.SHELVES.corpora, f"{corpus.digest}{SUFFIX}")


@job_task("generation.stage_corpus", CHORES_QUEUE, is_long=True)
def stage_corpus(turn: Turn) -> None:
    """Reading needs no model, so however large the file is, it holds up no teacher's text."""
    corpus = _corpus(turn.state)
    workroom = _workroom(corpus)
    bench = Workbench(workroom / f"bench-{turn.number}")  # an earlier try may have left its own
    source = turn.state["source"] or download_tatoeba(settings.TATOEBA_URL, workroom, turn.report)
    records = read_corpus(Path(source), CorpusKind(corpus.kind), corpus.language, settings.LIMITS)
    staged = bench.stage(records, turn.report)
    Corpus.objects.filter(pk=corpus.pk).update(
        records=staged.read, skipped=staged.skipped, faults=staged.faults
    )
    if not staged.queued:
        raise CorpusError(
            "It has no wrong or revised prepositions to count."
            if staged.read
            else f"None of it can be read. {' '.join(staged.faults[:1])}".strip()
        )
    is_tatoeba = corpus.kind == CorpusKind.REFERENCE and is_tatoeba_export(Path(source))
    turn.state |= {"bench": bench.path.name, "queued": staged.queued, "is_tatoeba": is_tatoeba}
    credit = CREDIT if is_tatoeba else corpus.credit
    try:
        with turn.go_on(mine_corpus):
            Corpus.objects.filter(pk=corpus.pk).update(digest=staged.digest, credit=credit)
    except IntegrityError:
        twin = Corpus.objects.get(digest=staged.digest)
        if corpus.language not in ("", twin.language):
            raise CorpusError(
                f"It was added already, as “{twin}”, but not for this first language. "
                "Remove that one first."
            ) from None
        turn.state["twin"] = twin.pk
        with turn.finish(f"It was added already, as “{twin}”, so nothing is counted twice."):
            resume_corpus(twin)
        shutil.rmtree(workroom)


@job_task("generation.mine_corpus", MODELS_QUEUE)
def mine_corpus(turn: Turn) -> None:
    corpus, queued = _corpus(turn.state), turn.state["queued"]
    bench = Workbench(_workroom(corpus) / turn.state["bench"])
    left = bench.mine_some(lambda: settings.SHELVES.parser(turn.report), _MINED_AT_ONCE)
    turn.report(f"Mining: {queued - left:,} of {queued:,} records", queued - left, queued)
    with turn.go_on(None if left else publish_corpus):
        pass


@job_task("generation.publish_corpus", CHORES_QUEUE, is_long=True)
def publish_corpus(turn: Turn) -> None:
    corpus = _corpus(turn.state)
    workroom = _workroom(corpus)
    bench = Workbench(workroom / turn.state["bench"])
    if not (found := bench.found()):
        raise CorpusError("No prepositional phrase was found in it.")
    turn.report("Adding up the counts", 0, 0)
    with bench.publishing(workroom / "table") as table:
        table.execute(
            "INSERT INTO sources VALUES (?, ?, ?)", (corpus.digest, corpus.name, corpus.credit)
        )
        if turn.state["is_tatoeba"]:  # the shipped counts have an earlier export of Tatoeba
            table.execute("DELETE FROM uses")
    with turn.finish(f"Counted {found:,} prepositions."):
        (workroom / "table").replace(table_path(corpus))
    shutil.rmtree(workroom)


def _start(corpus: Corpus, source: str) -> Corpus:
    with transaction.atomic():
        corpus.job = start_job(stage_corpus, corpus=corpus.pk, source=source)
        corpus.save(update_fields=["job"])
    return corpus


def _corpus(state: dict[str, Any]) -> Corpus:
    if corpus := Corpus.objects.filter(pk=state["corpus"]).first():
        return corpus
    raise InterruptedJobError


def _workroom(corpus: Corpus) -> Path:
    folder = Path(settings.SHELVES.corpora, f"importing-{corpus.pk}")
    folder.mkdir(parents=True, exist_ok=True)
    return folder
