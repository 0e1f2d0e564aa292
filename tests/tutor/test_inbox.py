"""Reports, odd statistics, and the regrade that may follow them."""

import csv

import pytest
from django.urls import reverse
from django.utils import timezone

from itembank.starter import starter_bank
from jobs.models import Job
from tests.cast import DAY, choose, finish, make_classroom, make_item, make_learner, show, tap
from tests.pages import edit_form, seen, url
from tutor.practice.alerts import report
from tutor.practice.models import Answer, Regrade, StoredMemory
from tutor.practice.retention import Rate
from tutor.practice.suspects import find_suspect_items
from tutor.practice.tallying import count_waiting_answers


def report_by(classroom, count):
    names = (f"L{classroom.enrolments.count()}" for _ in range(count))
    for showing in [show(make_learner(classroom, name), classroom) for name in names]:
        report(showing, "two-right", timezone.now())


def inbox(desk, classroom):
    return desk.get(url("inbox_items", classroom)).context["cards"]


def test_a_report_stays_in_the_inbox_until_the_item_is_dealt_with(desk, phone, learner, classroom):
    item = make_item(classroom.own_bank)
    address = reverse("practice:report", args=[show(learner, classroom).pk])

    assert phone.post(address, {"problem": "other"}).status_code == 400
    for _ in range(3):
        phone.post(address, {"problem": "two-right"})

    (card,) = inbox(desk, classroom)
    assert card.alerts == ["1 report: “More than one answer is right”."]
    assert card.item.status == "approved"
    desk.post(url("item_status", classroom, item), seen(item) | {"status": "rejected"})
    assert inbox(desk, classroom) == []


def test_three_learners_pause_an_item_for_their_class_alone(desk, classroom, learner, outsider):
    make_item(starter_bank())
    elsewhere = make_classroom(outsider)
    report_by(elsewhere, 2)

    report_by(classroom, 2)
    assert show(learner, classroom)
    report_by(classroom, 1)

    (card,) = inbox(desk, classroom)
    assert (card.item.status, card.alerts[0][:9]) == ("paused", "3 reports")
    assert show(learner, classroom) is None
    assert show(make_learner(elsewhere, "Bo"), elsewhere)


def test_reports_that_were_dealt_with_do_not_pause_an_item_again(desk, classroom):
    item = make_item(classroom.own_bank)
    report_by(classroom, 3)

    desk.post(url("item_status", classroom, item), seen(item) | {"status": "approved"})
    assert inbox(desk, classroom) == []
    report_by(classroom, 1)

    (card,) = inbox(desk, classroom)
    assert (card.item.status, card.alerts[0][:9]) == ("approved", "1 report:")


@pytest.mark.parametrize(
    ("weak", "strong", "said"),
    [
        ("on of from on at on", "at at at at on on", "strongest learners, 4 chose “at” and 2"),
        ("of of of of at at at at", "on on on on on on on on", "none chose “from”"),
        ("of of from at at of", "on on on on on at", None),
        ("on on on on on on", "on on on on on on", None),
    ],
)
def test_odd_statistics_reach_the_inbox_once(weak, strong, said, desk, classroom):
    item = make_item(classroom.own_bank)
    for ability, choices in enumerate((weak, strong)):
        for n, text in enumerate(choices.split()):
            showing = choose(make_learner(classroom, f"L{ability} {n}"), classroom, text)
            Answer.objects.filter(pk=showing.pk).update(ability=ability)
    count_waiting_answers()

    find_suspect_items()
    assert [said in card.alerts[0] for card in inbox(desk, classroom)] == [True] * bool(said)

    desk.post(url("item_status", classroom, item), seen(item) | {"status": "approved"})
    choose(make_learner(classroom, "Late"), classroom, "on")
    count_waiting_answers()
    find_suspect_items()
    assert inbox(desk, classroom) == []


def regrade(desk, classroom, item):
    page = url("regrade_item", classroom, item)
    desk.post(page, {"version": desk.get(page).context["version"].pk})
    for job in Job.objects.filter(task="practice.rebuild_learners"):
        assert finish(job).status == "done"


@pytest.mark.django_db(transaction=True)
def test_a_regrade_corrects_scores_schedules_and_retention(desk, classroom, learner):
    for text in ("It depends [on] you.", "So much rests [on] you."):
        make_item(classroom.own_bank, text, "depend on you")
    item = choose(learner, classroom, "from", timezone.now() - DAY).version.item
    tap(show(learner, classroom), rightly=False)

    def rates():
        found = desk.get(url("results", classroom)).context["rates"]
        return found["answers"], found["retention_exact"], found["control_exact"]

    assert rates() == (Rate(0, 2), Rate(0, 1), Rate(0, 0))
    card = desk.post(url("accept_option", classroom, item), seen(item) | {"option": 3})
    preview = desk.get(url("regrade_item", classroom, item))
    assert "Regrade 1 answer" in card.text
    assert "1 wrong answer would become right" in preview.text
    assert rates()[0] == Rate(0, 2)
    stability = StoredMemory.objects.get().stability

    regrade(desk, classroom, item)

    assert rates() == (Rate(1, 2), Rate(0, 0), Rate(0, 1))
    assert StoredMemory.objects.get().stability > stability
    assert Regrade.objects.get().was_correct is False
    rows = csv.DictReader(desk.get(url("answers_csv", classroom)).getvalue().decode().splitlines())
    assert [(row["correct"], row["regraded"]) for row in rows] == [("1", "1"), ("0", "0")]
    assert "nothing to regrade" in desk.get(url("regrade_item", classroom, item)).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("change", "grades"),
    [
        ({"accepted": ["of"], "wrong": ["on", "at"]}, [False, True]),
        ({"accepted": ["upon"], "wrong": ["of", "at"]}, [True, False]),
        ({"stem": "He is afraid ___ dogs.", "accepted": ["of"], "wrong": ["on"]}, [True, False]),
    ],
    ids=["a wrong key", "a respelt key", "another question"],
)
def test_a_regrade_touches_only_this_classs_answers_to_this_question(
    change, grades, desk, classroom, outsider
):
    item, elsewhere = make_item(starter_bank()), make_classroom(outsider)
    for place, text in ((classroom, "on"), (classroom, "of"), (elsewhere, "of")):
        choose(make_learner(place, text), place, text)

    desk.post(url("edit_item", classroom, item), edit_form(item, **change))
    regrade(desk, classroom, item)

    assert list(Answer.objects.order_by("pk").values_list("is_correct", flat=True)) == [
        *grades,
        False,
    ]


def test_a_regrade_is_refused_if_the_item_changed_after_its_preview(desk, classroom, learner):
    item = make_item(classroom.own_bank)
    choose(learner, classroom, "from")
    previewed = seen(item)
    desk.post(url("accept_option", classroom, item), previewed | {"option": 3})

    page = desk.post(url("regrade_item", classroom, item), previewed)

    assert "changed after your preview" in page.text
    assert not Answer.objects.get().is_correct
