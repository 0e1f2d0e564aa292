"""Learners go on answering during an import, a copy or a rebuild, and none is left half done."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from itembank import copying, importing, staging
from itembank.models import Bank, Explanation, Item
from itembank.starter import starter_bank
from tests.cast import make_fillers, show, tap
from tests.itembank.exchange import read
from tests.threads import in_thread
from tutor.practice import rebuild
from tutor.practice.models import Answer
from tutor.practice.state import read_progress

pytestmark = pytest.mark.django_db(transaction=True)

QUIZ = "".join(f"Plan {n} depends {{=on ~of#No. ~at}} you.\n\n" for n in range(6))


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(staging, "BATCH", 2)


@pytest.fixture
def before_each(monkeypatch):
    def patch(module, name, action):
        def act_first(*arguments):
            action()
            return real(*arguments)

        real = getattr(module, name)
        monkeypatch.setattr(module, name, act_first)

    return patch


def elsewhere(work):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(in_thread, work).result()


def import_quiz(bank):
    return importing.import_items(read(QUIZ).questions, bank=bank, banks=[], author_id=None)


def copy_starter(bank):
    return copying.copy_items(starter_bank().items.all(), bank)


@pytest.mark.parametrize(("module", "add"), [(importing, import_quiz), (copying, copy_starter)])
def test_taps_are_stored_between_batches_and_the_items_appear_together(
    module, add, classroom, learner, before_each
):
    make_fillers(starter_bank(), 6)
    bank, seen = classroom.own_bank, []

    def answer_and_look():
        tap(show(learner, classroom), rightly=True)
        seen.append(bank.items.count())

    before_each(module, "_store", lambda: elsewhere(answer_and_look))
    add(bank)

    assert (seen, Answer.objects.count(), bank.items.count()) == ([0, 0, 0], 3, 6)


def test_a_failed_import_adds_nothing_and_the_next_leaves_no_trace_of_it(classroom, before_each):
    bank, banks, batches = classroom.own_bank, Bank.objects.count(), []

    def fail_at_the_third():
        batches.append(1)
        if len(batches) == 3:
            raise MemoryError

    before_each(importing, "_store", fail_at_the_third)
    with pytest.raises(MemoryError):
        import_quiz(bank)
    assert not bank.items.exists()

    assert len(import_quiz(bank)) == Item.objects.count() == bank.items.count() == 6
    assert Explanation.objects.count() == bank.explanations.count() == 6
    assert Bank.objects.count() == banks


def test_two_clicks_at_once_import_a_file_once(classroom):
    with ThreadPoolExecutor(2) as pool:
        clicks = [pool.submit(in_thread, import_quiz, classroom.own_bank) for _ in range(2)]

    assert sorted(len(click.result()) for click in clicks) == [0, 6]
    assert Item.objects.count() == 6


@pytest.mark.parametrize("is_regraded", [False, True])
def test_a_rebuild_holds_up_no_tap_and_misses_nothing_that_happens_meanwhile(
    is_regraded, classroom, learner, before_each
):
    make_fillers(starter_bank(), 6)
    first = tap(show(learner, classroom), rightly=False)

    def meanwhile():
        if Answer.objects.count() == 1:
            assert not connection.in_atomic_block
            tap(show(learner, classroom), rightly=True)
            Answer.objects.filter(pk=first.pk).update(is_correct=is_regraded)

    before_each(rebuild, "after_answer", meanwhile)
    rebuild.rebuild_learner(learner)

    disturbed = read_progress(learner.pk)
    rebuild.rebuild_learner(learner)
    assert disturbed == read_progress(learner.pk)
    assert (disturbed.answers, len(disturbed.pending)) == (2, 1 - is_regraded)
