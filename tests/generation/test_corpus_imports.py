import bz2
import gzip
import sqlite3
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from celery import current_app
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from generation.corpora.counts import Counts
from generation.corpora.table import upgrade_table
from generation.corpora.workbench import Workbench
from generation.corpus_imports import add_corpus, add_tatoeba, remove_corpus, table_path
from generation.models import Corpus
from jobs.control import cancel_job
from tests.cast import finish
from tests.generation.corpora import mined, records
from tests.generation.corpus_samples import BEA, M2

pytestmark = [pytest.mark.models, pytest.mark.django_db(transaction=True)]

TEXT = "".join(f"They looked at the zingle {n} times yesterday.\n" for n in range(20))


def added(path, data=TEXT, kind="reference", language=""):
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    corpus = add_corpus(path, kind, language)
    finish(corpus.job)
    return Corpus.objects.get(pk=corpus.pk)


def seen(shelves):
    return shelves.counts().uses(object="zingle")["at"]


def test_a_corpus_counts_until_it_is_removed(shelves, tmp_path):
    corpus = added(tmp_path / "a.txt")
    assert (corpus.job.status, corpus.records, seen(shelves)) == ("done", 20, 20)

    remove_corpus(corpus)

    assert seen(shelves) == 0
    assert list(shelves.corpora.iterdir()) == []


def test_the_same_text_under_another_name_and_packing_counts_once(shelves, tmp_path):
    added(tmp_path / "a.txt")

    again = added(tmp_path / "b.txt.gz", gzip.compress(TEXT.replace("\n", "\r\n").encode("utf-16")))

    assert "added already, as “a.txt”" in again.job.message
    remove_corpus(again)
    assert seen(shelves) == 20


def test_a_corpus_that_an_earlier_table_has_counted_adds_only_its_sentences(tmp_path):
    table = table_path(added(tmp_path / "a.txt"))

    assert Counts([table, table]).uses(object="zingle")["at"] == 20


def test_errors_are_counted_by_first_language(shelves, tmp_path):
    added(tmp_path / "a.m2", M2, "errors", "fi")

    assert shelves.counts().slips("error", "fi", "depend", "on", "weather") == {"of": 1}
    assert shelves.counts().slips("error", "hu", "depend", "on", "weather") == {}
    assert "Remove that one first" in added(tmp_path / "b.m2", M2, "errors", "hu").job.message


def test_half_an_emoji_does_not_stop_an_import(shelves, tmp_path):
    added(tmp_path / "a.json", BEA.replace("weather.", "weather \\ud83d."), "errors")

    assert shelves.counts().slips("error", "es", "depend") == {"of": 1}


def test_an_import_that_was_stopped_counts_nothing_until_it_is_added_again(shelves, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    job = add_corpus(tmp_path / "a.txt", "reference", "").job
    for _ in ("stage", "mine"):
        current_app.tasks[job.task](job.pk, job.turn)
        job.refresh_from_db()
    cancel_job(job)
    assert seen(shelves) == 0

    added(tmp_path / "a.txt")

    assert (finish(job).status, seen(shelves)) == ("done", 20)


def test_mining_goes_on_from_where_it_stopped(shelves, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    Workbench(tmp_path / "bench").stage(records(tmp_path / "a.txt", "reference"))

    def crash():
        raise MemoryError

    assert 0 < Workbench(tmp_path / "bench").mine_some(shelves.parser, characters=200) < 20
    with pytest.raises(MemoryError):
        Workbench(tmp_path / "bench").mine_some(crash)
    assert Workbench(tmp_path / "bench").mine_some(shelves.parser) == 0
    assert Workbench(tmp_path / "bench").found() == 20


def test_a_failed_import_leaves_the_counts_as_they_were(shelves, tmp_path):
    long = "".join(f"They looked at the zingle {n} times yesterday.\n" for n in range(30_000))

    corpus = added(tmp_path / "a.txt.gz", gzip.compress(long.encode())[:-100])

    assert corpus.job.status == "failed"
    assert "damaged" in corpus.job.message
    assert seen(shelves) == 0


def test_the_upload_page_reports_skipped_records(desk, shelves):
    upload = SimpleUploadedFile("essays.m2", (M2 + "\nnot M2\n").encode())

    desk.post(reverse("desk:corpora"), {"kind": "errors", "language": "fi", "file": upload})
    finish(Corpus.objects.get().job)

    page = desk.get(reverse("desk:corpora")).text
    assert "1 malformed record skipped" in page
    assert "line 9" in page
    assert shelves.counts().slips("error", "fi") == {"of": 1}


def test_tatoeba_adds_credited_sentences_but_no_counts(shelves, settings, tmp_path):
    (tmp_path / "eng.bz2").write_bytes(bz2.compress(b"1\teng\tWe all look at the zingle.\n"))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        settings.TATOEBA_URL = f"http://127.0.0.1:{server.server_port}/missing"
        failed = finish(add_tatoeba().job)
        settings.TATOEBA_URL = f"http://127.0.0.1:{server.server_port}/eng.bz2"
        finish(add_tatoeba().job)
        server.shutdown()

    assert "Tatoeba could not be reached" in failed.message
    (carrier,) = shelves.counts().carriers("look", "at", "zingle", 5)
    assert (carrier.credit, seen(shelves)) == ("Tatoeba, CC BY 2.0 FR", 0)


def test_a_table_of_the_first_format_keeps_its_counts_and_gains_a_word_index(shelves, tmp_path):
    path = mined(
        shelves, tmp_path, "a.txt", "The children look at the zingle every day.", "reference"
    )
    with closing(sqlite3.connect(path)) as table:
        table.executescript("DROP TABLE sentences; PRAGMA user_version = 1")

    def found():
        counts = shelves.counts()
        sentences = [each.sentence for each in counts.library.having(["zingle"], limit=5)]
        return counts.uses("look", "zingle"), sentences

    assert found() == ({"at": 1}, [])
    for _ in range(2):
        upgrade_table(path)
    assert found() == ({"at": 1}, ["The children look at the zingle every day."])
