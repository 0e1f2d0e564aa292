from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from django.urls import reverse

from itembank.editing import edit_item
from itembank.models import Item
from itembank.revisions import revised
from itembank.starter import load_starter, starter_bank
from itembank.starter_files import read_starter
from itembank.storing import create_items
from tests.cast import content, make_item
from tests.studies.cast import (
    SMALL,
    asked_in,
    enrol,
    export,
    fill_in,
    make_families,
    results,
    set_up,
    sit,
)
from tests.tutor.exporting import errors_in, rows_of
from tutor.accounts.models import User
from tutor.practice.models import Answer, Reservation, Showing, StoredMemory
from tutor.practice.rebuild import rebuild_learner
from tutor.research.models import Share
from tutor.studies.models import Study


def session_url(study):
    return reverse("studies:session", args=[study.pk])


def retention_in(answers, session, was_correct):
    """As the paper counts it: how many were right at the same usage a session later, of all."""
    marks = {(a["learner"], a["usage"], int(a["session_number"])): a["correct"] for a in answers}
    checks = [
        marks[learner, usage, session + 1]
        for (learner, usage, number), mark in marks.items()
        if (number, mark) == (session, was_correct) and (learner, usage, session + 1) in marks
    ]
    return checks.count("1"), len(checks)


def test_simulated_participants_sit_the_papers_three_sessions_on_the_starter_bank(
    lab, clock, shelves, tmp_path
):
    load_starter(read_starter(shelves.fixtures / "starter"))
    study, random = set_up(lab), Random(0)
    people = [enrol(study, name, language) for name, language in (("ana", "es"), ("bo", "zh"))]
    User.objects.filter(role="learner").update(origin="simulated")

    for delay in (0, 1, 14):
        clock.go(days=delay)
        for client, _ in people:
            assert len(sit(client, study, lambda _: random.random() < 0.7)) == 80
            assert client.get(session_url(study)).status_code == 302  # the next is not yet open

    for _, participant in people:
        sessions = [list(v.session.showings.all()) for v in participant.visits.order_by("number")]
        assert len({each.fingerprint for session in sessions for each in session}) == 240
        for earlier, later in pairwise(sessions):
            wrong = {each.version.usage_id for each in earlier if not each.answer.is_correct}
            assert {s.version.usage_id for s in later if s.reason == "review"} == wrong
            assert Counter(each.reason for each in later)["control"] == 10
    assert results(lab, study)["retention"] == {}
    assert "they are left out" in lab.get(reverse("research:study_results", args=[study.pk])).text
    page = results(lab, study, with_simulated="on")
    assert [control.total for _, control in page["retention by delay"].values()] == [20, 20]
    assert list(page["retention by delay"]) == ["1 day", "14–20 days"]
    assert list(page["retention by first language"]) == ["Chinese", "Spanish"]
    assert page["attendance"]["Session 3"] == [2, 0, 0]
    assert not Reservation.objects.exists()

    assert rows_of(export(lab, study, tmp_path / "real"), "answers") == []
    answers = rows_of(export(lab, study, tmp_path / "all", with_simulated="on"), "answers")
    shown = lab.get(reverse("research:study_results", args=[study.pk]), {"with_simulated": "on"})
    assert len(answers) == 2 * 240
    for session in (1, 2):
        expected = [retention_in(answers, session, was_correct) for was_correct in "01"]
        rates = page["retention by session"][f"After session {session}"]
        assert [(each.count, each.total) for each in rates] == expected
        assert all(f"{right / total:.1%}" in shown.text for right, total in expected)


def test_an_export_with_a_session_under_way_and_one_missed_is_valid(lab, study, clock, tmp_path):
    (keen, _), (absent, _), _ = (enrol(study, name) for name in ("ana", "bo", "cy"))
    sit(absent, study, lambda _: False)
    clock.go(days=3)
    sit(keen, study, lambda _: False)
    clock.go(days=2)
    sit(keen, study, lambda _: True, most=2)

    folder = export(lab, study, tmp_path / "export")

    assert errors_in(folder) == []
    seconds = [row for row in rows_of(folder, "sessions") if row["session_number"] == "2"]
    assert Counter(row["status"] for row in seconds) == {"late": 1, "missing": 2}
    assert results(lab, study)["attendance"]["Session 2"] == [0, 1, 2]


def test_a_bank_that_is_too_small_is_refused_with_what_is_missing(lab):
    make_families(count=3)
    make_item(starter_bank(), "It depends [on] you.", "depend on you")

    page = fill_in(lab, "retention")

    assert "needs 400 usages with 3 different sentences each, and these items have 3" in page.text
    assert "Usages with too few sentences: 1." in page.text
    assert not Study.objects.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"starts_on": "9999-12-31"}, "within the next year"),
        ({"lowest": 4, "highest": 2}, "below the first level"),
        ({"controls": 4}, "longer than its controls"),
    ],
)
def test_a_design_that_cannot_work_is_refused_with_the_reason(lab, change, message):
    make_families()

    assert message in fill_in(lab, "retention", **SMALL | change).text
    assert not Study.objects.exists()


def test_the_same_seed_gives_the_same_study_and_the_same_sessions(lab, study):
    def drawn(study, name):
        shown = sit(enrol(study, name)[0], study, lambda _: True)
        return [(each.version_id, each.option_ids) for each in shown]

    first = drawn(study, "ana")

    assert drawn(set_up(lab, **SMALL), "bo") == first
    assert drawn(set_up(lab, **SMALL, seed=8), "cy") != first


def test_human_written_items_join_the_first_session_and_are_not_followed_up(lab, classroom, clock):
    make_families()
    Share.objects.create(classroom=classroom, researcher=User.objects.get(role="researcher"))
    for text in ("Rely [on] me.", "Count [on] me."):
        written = revised(content("[x]"), text.replace("[on]", "___"), ["on"], ["to", "by"])
        create_items(
            [(Item(bank=classroom.own_bank, kind="preposition", status="approved"), written)]
        )
    study = set_up(lab, **SMALL, human_bank=classroom.own_bank_id, human_items=1)
    client, _ = enrol(study, "ana")

    first = sit(client, study, lambda _: False)
    clock.go(days=1)
    second = sit(client, study, lambda _: True)

    assert Counter(each.condition for each in first) == {"set 1": 3, "human-written": 1}
    assert Counter(each.reason for each in second) == {"review": 3, "new": 1}


def test_late_and_missing_sessions_are_recorded_and_the_third_follows_the_first(lab, study, clock):
    (late, _), (absent, _) = enrol(study, "ana"), enrol(study, "bo")
    for client in (late, absent):
        sit(client, study, lambda _: False)
    clock.go(days=3)
    sit(late, study, lambda _: True)
    clock.go(days=2)
    assert sit(absent, study, lambda _: True) == []
    clock.go(days=10)

    third = sit(absent, study, lambda _: True)

    assert {each.reason for each in third} == {"review"}
    page = results(lab, study)
    assert page["attendance"]["Session 2"] == [0, 1, 1]
    assert page["sessions"]["Session 2"][0].rate == 0.5
    assert list(page["retention by delay"]) == ["2–6 days", "14–20 days"]


def test_the_everyday_scheduler_and_pages_know_nothing_of_a_studys_answers(lab):
    make_families()
    study = set_up(lab, **SMALL, gives_feedback=False)
    client, participant = enrol(study, "ana")
    action, showing = asked_in(client.get(session_url(study)))

    elsewhere = client.post(reverse("practice:answer", args=[showing.pk]), {"choice": 0})
    reply = client.post(action, {"choice": "unknown"})
    practice = client.get(reverse("practice:starter"))
    rebuild_learner(participant.user)

    assert elsewhere.status_code == 404
    assert "Your answer is saved" in reply.text
    assert "is-right" not in reply.text
    assert "Case" not in client.get(reverse("practice:mistakes")).text
    assert not StoredMemory.objects.exists()
    assert asked_in(practice)[1].session.purpose == "practice"


def test_a_repeated_tap_counts_once_and_a_later_question_cannot_be_answered_early(study):
    client, _ = enrol(study, "ana")
    action, showing = asked_in(client.get(session_url(study)))
    later = reverse("studies:answer", args=[study.pk, Showing.objects.latest("position").pk])

    replies = [client.post(action, {"choice": place}) for place in (9, 0, 1)]

    assert [each.status_code for each in replies] == [400, 200, 200]
    assert Answer.objects.get().text == showing.options[0].text
    assert asked_in(replies[1]) == asked_in(replies[2])
    assert "This one was new" not in replies[1].text
    assert client.post(later, {"choice": 0}).status_code == 404


@pytest.mark.parametrize(("pause", "status"), [(5, 200), (45, 404)])
def test_midnight_on_the_last_day_stops_only_somebody_who_had_stopped(study, clock, pause, status):
    client, _ = enrol(study, "ana")
    clock.go(days=3, hours=14, minutes=58)
    sit(client, study, lambda _: True, most=1)
    action, _ = asked_in(client.get(session_url(study)))

    clock.go(minutes=pause)

    assert client.post(action, {"choice": 0}).status_code == status


def test_an_edit_after_set_up_does_not_reach_the_study(lab, classroom, teacher, researcher):
    items = make_families(classroom.own_bank)
    Share.objects.create(classroom=classroom, researcher=researcher)
    study = set_up(lab, **SMALL, banks=[classroom.own_bank_id])
    for item in items:
        changed = revised(item.version.content, "Changed ___.", ["on"], ["to"])
        edit_item(
            item, changed, bank=item.bank, seen_version_id=item.current_id, author_id=teacher.pk
        )

    shown = sit(enrol(study, "ana")[0], study, lambda _: True)

    assert {each.version.number for each in shown} == {1}
    assert "to" not in {o.text for s in shown for o in s.options}


def test_results_of_more_answers_than_the_limit_are_refused(lab, settings):
    make_families()
    study = set_up(lab, **SMALL)
    sit(enrol(study, "ana")[0], study, lambda showing: True)
    settings.LIMITS = replace(settings.LIMITS, analysed_answers=3)

    page = lab.get(reverse("research:study_results", args=[study.pk]))

    assert "over 3 answers" in page.text
    assert page.context["tables"] == []
