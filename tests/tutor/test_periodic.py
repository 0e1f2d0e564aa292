"""The periodic tasks read what has changed, and come to what a reading of everything would."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone

from itembank.batches import with_versions
from itembank.content import Level
from itembank.models import Item
from itembank.starter import starter_bank
from itembank.storing import add_version
from tests.cast import (
    accept_too,
    choose,
    make_classroom,
    make_fillers,
    make_item,
    make_learner,
    show,
    tap,
)
from tutor.desk import tasks
from tutor.practice import calibrating, rechecks, tallying
from tutor.practice.ability import calibrated
from tutor.practice.calibrating import recalibrate_items
from tutor.practice.models import Alert, Answer, LearnerTally, Recheck
from tutor.practice.regrading import regrade
from tutor.practice.suspects import find_suspect_items
from tutor.practice.tallying import count_waiting_answers, recount_learner
from tutor.research.own_data.erasing import erase_learner

DIFFICULTY = Recheck.Purpose.DIFFICULTY


def answer_in(classroom, choices):
    """A new learner for each choice."""
    showings = [
        choose(make_learner(classroom, f"L{classroom.enrolments.count()}"), classroom, text)
        for text in choices.split()
    ]
    count_waiting_answers()
    return [showing.answer for showing in showings]


def difficulty_now(item):
    recalibrate_items()
    return Item.objects.get(pk=item.pk).difficulty


def likeliest(item, answers):
    evidence = [(each.ability, each.is_correct, 0.25) for each in answers]
    return pytest.approx(calibrated(item.difficulty, evidence), abs=0.01)


def test_difficulty_follows_new_regraded_and_deleted_answers(classroom, teacher):
    item = make_item(classroom.own_bank)
    answers = answer_in(classroom, "at at")
    assert difficulty_now(item) == likeliest(item, answers)

    answers += answer_in(classroom, "of on")
    assert difficulty_now(item) == likeliest(item, answers)

    regrade(classroom, accept_too(item, teacher, "at"), teacher, timezone.now())
    for each in answers:
        recount_learner(each.showing.learner)
    assert difficulty_now(item) == likeliest(item, Answer.objects.all()) != likeliest(item, answers)

    for each in answers:
        erase_learner(each.showing.learner)
    assert difficulty_now(item) == likeliest(item, [])


def test_only_an_items_latest_answers_count_whichever_version_they_had(
    classroom, teacher, monkeypatch
):
    monkeypatch.setattr(calibrating, "MOST_ANSWERS", 3)
    item = make_item(classroom.own_bank)
    answers = answer_in(classroom, "on on on of")
    accept_too(item, teacher, "at")
    answers += answer_in(classroom, "from of")

    evidence = [(a.ability, False, 1 / len(a.showing.option_ids)) for a in answers[-3:]]
    assert difficulty_now(item) == pytest.approx(calibrated(item.difficulty, evidence))


def test_an_item_that_gets_another_level_keeps_what_its_answers_say(classroom):
    item = make_item(classroom.own_bank)
    answers = answer_in(classroom, "of of")
    recalibrate_items()

    add_version(item, replace(item.version.content, level=Level.B1))

    assert difficulty_now(item) == likeliest(item, answers) != item.difficulty


def test_an_item_with_no_new_answer_is_left_alone_until_a_rebuild(
    classroom, django_assert_num_queries
):
    item = make_item(classroom.own_bank)
    answers = answer_in(classroom, "of of")
    recalibrate_items()
    find_suspect_items()
    Item.objects.update(difficulty=9)

    with django_assert_num_queries(3):
        recalibrate_items()
        find_suspect_items()
    call_command("rebuild_progress")

    assert Item.objects.get().difficulty == likeliest(item, answers)


def test_a_check_that_is_cut_short_is_done_again(classroom):
    item = make_item(classroom.own_bank)
    answers = answer_in(classroom, "of of")

    def die(subjects):
        raise SystemExit

    with pytest.raises(SystemExit):
        rechecks.work_through(DIFFICULTY, die)

    assert difficulty_now(item) == likeliest(item, answers)


def test_an_answer_that_comes_while_two_workers_check_is_not_missed(classroom):
    item = make_item(classroom.own_bank)
    answers = answer_in(classroom, "of")

    def meanwhile(subjects):
        recalibrate_items()
        answers.extend(answer_in(classroom, "of of"))

    rechecks.work_through(DIFFICULTY, meanwhile)

    assert difficulty_now(item) == likeliest(item, answers)


def test_more_notes_than_are_held_at_once_are_all_checked(classroom, learner, monkeypatch):
    monkeypatch.setattr(rechecks, "_NOTES_HELD", 2)
    items, checked = make_fillers(classroom.own_bank, 5), []
    for _ in items:
        tap(show(learner, classroom), rightly=True)
    count_waiting_answers()

    rechecks.work_through(DIFFICULTY, checked.extend)

    assert sorted(checked) == [(item.current_id, classroom.pk) for item in items]
    assert not Recheck.objects.filter(purpose=DIFFICULTY).exists()


def test_suspicion_adds_up_over_runs_but_not_over_classes(classroom, outsider):
    make_item(starter_bank())
    for each in (classroom, make_classroom(outsider)):
        answer_in(each, "at " * 11)
    find_suspect_items()
    assert not Alert.objects.exists()

    answer_in(classroom, "at")
    find_suspect_items()

    assert {alert.classroom for alert in Alert.objects.all()} == {classroom}


def test_the_class_that_has_waited_longest_is_counted_first(classroom, outsider, monkeypatch):
    make_item(starter_bank())
    newer = make_classroom(outsider)
    for each in (newer, classroom):
        tap(show(make_learner(each, "Ana"), each), rightly=True)
    time_for_one = count(step=3)
    monkeypatch.setattr(tallying, "time", SimpleNamespace(monotonic=time_for_one.__next__))

    count_waiting_answers()

    assert LearnerTally.objects.get().classroom == newer


def test_the_error_counts_are_of_the_latest_answers_that_are_still_there(
    classroom, shelves, monkeypatch
):
    monkeypatch.setattr(tasks, "LATEST_SHOWINGS", 4)  # each learner has the next one preloaded
    make_item(classroom.own_bank, "We blorf [on] it.", "blorf on it")

    def slips():
        tasks.tally_answers()
        return set(shelves.counts().slips("error", "es", "blorf"))

    answer_in(classroom, "of")
    assert slips() == {"of"}
    leaver, _ = answer_in(classroom, "at from")
    assert slips() == {"at", "from"}
    erase_learner(leaver.showing.learner)
    assert slips() == {"from"}


def test_the_error_counts_are_not_written_again_with_nothing_new(classroom, shelves):
    make_item(classroom.own_bank, "We blorf [on] it.", "blorf on it")
    answer_in(classroom, "of")
    tasks.tally_answers()
    (table,) = shelves.corpora.glob("tallies.*")
    written = table.stat().st_ino

    tasks.tally_answers()

    assert table.stat().st_ino == written


def test_each_row_gets_its_own_version_when_few_can_be_kept(classroom, monkeypatch):
    monkeypatch.setattr("itembank.batches._ROWS_AT_ONCE", 2)
    monkeypatch.setattr("itembank.batches._VERSIONS_KEPT", 2)
    rows = [item.version for item in make_fillers(classroom.own_bank, 5)] * 3

    found = with_versions(iter(rows), lambda row: row.pk, lambda version: version.stem)

    assert list(found) == [(row, row.stem) for row in rows]
