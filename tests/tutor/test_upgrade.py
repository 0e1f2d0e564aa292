from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from itembank.models import Item
from tests.cast import MONDAY
from tests.pages import url
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Recheck
from tutor.practice.retention import Rate

FIRST_RELEASE = [(app, "0001_initial") for app in ("accounts", "itembank", "classes", "practice")]
OPTIONS = [
    {"text": text, "role": role, "methods": [], "evidence": {}, "blank": 0, "id": id_}
    for id_, text, role in ((1, "on", "accepted"), (2, "of", "distractor"))
]


def migrate(targets=None):
    executor = MigrationExecutor(connection)
    targets = targets or executor.loader.graph.leaf_nodes()
    executor.migrate(targets)
    return executor.loader.project_state(targets).apps


def store_a_class(apps):
    def make(model, **fields):
        return apps.get_model(model).objects.create(**fields)

    teacher = make("accounts.User", username="teacher", name="Teacher", role="teacher")
    learner = make("accounts.User", username="ana", name="Ana")
    bank = make("itembank.Bank", name="Year 8", owner=teacher)
    classroom = make("classes.Classroom", name="Year 8", own_bank=bank)
    classroom.teachers.add(teacher)
    classroom.banks.add(bank)
    make("classes.Enrolment", classroom=classroom, learner=learner, is_home=True)
    passage = make("itembank.Passage", bank=bank, title="The market")
    assignment = make("classes.Assignment", classroom=classroom, passage=passage, due_on=date.max)
    words = {"kind": "preposition", "head": "depend", "key": "on"}
    usage = make("itembank.Usage", **words, pattern=make("itembank.Pattern", **words))
    sitting = {"learner": learner, "classroom": classroom, "assignment": assignment}
    session = make("practice.Session", **sitting, banks=[], started_at=MONDAY, active_at=MONDAY)
    for n, text in enumerate(("of", "on")):
        item = make("itembank.Item", bank=bank, status="approved", passage=passage)
        version = {"stem": f"{n} ___", "stored_options": OPTIONS, "fingerprint": f"f{n}"}
        item.current = make("itembank.ItemVersion", item=item, number=1, usage=usage, **version)
        item.save()
        shown = {"version": item.current, "fingerprint": f"f{n}", "option_ids": [1, 2]}
        showing = make(
            "practice.Showing",
            session=session,
            learner=learner,
            position=n,
            is_unseen=True,
            **shown,
        )
        when = {"answered_at": MONDAY, "local_day": date(2026, 1, 5 + n), "ability": 0}
        responses = [{"option": 2 - n, "text": text}]
        make("practice.Answer", showing=showing, responses=responses, is_correct=n == 1, **when)
    make("practice.Report", showing=showing, problem="unclear")


def count_the_answers(apps):
    """As a release before typed answers had done by the time of the upgrade."""
    showings = apps.get_model("practice.Showing").objects
    for is_right in (True, False):
        showings.filter(answer__is_correct=is_right).update(counted_as_right=is_right)
    showings.update(uncounted_in=None)


@pytest.mark.django_db(transaction=True)
def test_mistakes_that_were_counted_before_an_upgrade_wait_to_be_explained(client_of):
    try:
        store_a_class(migrate(FIRST_RELEASE))
        count_the_answers(migrate([("practice", "0005_reports_to_inbox")]))
    finally:
        migrate()
    for item in Item.objects.all():
        Item.objects.filter(pk=item.pk).update(fingerprint=item.version.fingerprint)

    classroom = Classroom.objects.get()
    page = client_of(classroom.teachers.get()).get(url("mistakes", classroom)).context["page"]

    assert [(each.name, each.count) for each in page] == [("of", 1)]


@pytest.mark.django_db(transaction=True)
def test_a_class_of_the_first_release_survives_the_migrations(client_of):
    try:
        store_a_class(migrate(FIRST_RELEASE))
    finally:
        migrate()

    classroom = Classroom.objects.get()
    page = client_of(classroom.teachers.get()).get(url("results", classroom)).context
    home = client_of(User.objects.get(name="Ana")).get(reverse("practice:home")).text

    assert (classroom.is_open, classroom.is_archived) == (True, False)
    assert (page["rates"]["answers"], page["rates"]["retention_exact"]) == (Rate(1, 2), Rate(1, 1))
    assert [row.wrong_choices for row in page["missed"]] == [[("of", 1)]]
    assert [(c.assignment.title, c.questions, c.finished) for c in page["completions"]] == [
        ("The market", 2, 1)
    ]
    assert "The market" in home
    assert ">Done<" in home
    desk = client_of(classroom.teachers.get())
    assert desk.get(url("items", classroom), {"search": "1 on"}).context["total"] == 1
    assert "I do not understand the sentence" in desk.get(url("inbox_items", classroom)).text


@pytest.mark.django_db(transaction=True)
def test_answers_that_were_counted_before_an_upgrade_get_their_items_checked(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    try:
        store_a_class(migrate(FIRST_RELEASE))
        count_the_answers(migrate([("practice", "0008_reservations")]))
    finally:
        call_command("migrate", verbosity=0)
    call_command("migrate", verbosity=0)  # as the next start does

    assert sorted(Recheck.objects.values_list("purpose", "version", "classroom")) == sorted(
        (purpose, item.current_id, Classroom.objects.get().pk)
        for purpose in Recheck.Purpose.values
        for item in Item.objects.all()
    )
