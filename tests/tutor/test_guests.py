"""What somebody with no invitation can store, and for how long."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session as SignIn
from django.urls import reverse
from django.utils import timezone

from clozewise.celery import app
from itembank.starter import starter_bank
from tests.cast import DAY, PASSWORD, make_fillers
from tutor.accounts.models import SpentAllowance, User
from tutor.practice import guests, tasks
from tutor.practice.models import Answer, Report, Session, Showing, StoredMemory

STARTER = "/practice/starter/"
JOINER = {"name": "Bo", "password": PASSWORD, "first_language": "sv"}


@pytest.fixture
def days_pass(monkeypatch):
    """And then the periodic task runs."""
    times = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])

    def wait(days):
        times.append(times[-1] + days * DAY)
        tasks.expire()

    return wait


@pytest.fixture
def guest(db, client, days_pass):
    make_fillers(starter_bank(), 3)
    client.post(reverse("practice:try_it"))
    showing = client.get(STARTER).context["question"].id
    client.post(reverse("practice:answer", args=[showing]), {"choice": "unknown"})
    client.post(reverse("practice:report", args=[showing]), {"problem": "unclear"})
    return User.objects.get(origin="guest")


def test_the_schedule_names_the_task(settings):
    assert app.tasks[settings.CELERY_BEAT_SCHEDULE["accounts.expire"]["task"]] == tasks.expire


def test_an_idle_guest_is_deleted_with_all_that_they_stored(guest, learner, phone, days_pass):
    stored = (Answer, Report, Session, Showing, StoredMemory, SignIn)
    days_pass(90)
    assert all(model.objects.exists() for model in stored)
    assert SignIn.objects.count() == 1

    days_pass(2)

    assert not any(model.objects.exists() for model in (*stored, SpentAllowance))
    assert list(User.objects.filter(role="learner")) == [learner]


def test_a_guest_who_comes_back_is_kept_and_stays_signed_in(guest, client, days_pass):
    for _ in range(5):
        days_pass(89)
        assert client.get(STARTER).status_code == 200

    assert Answer.objects.count() == 1


def test_a_guest_who_joined_a_class_is_kept(guest, client, classroom, days_pass):
    client.post(reverse("classes:join", args=[classroom.code]), JOINER)

    days_pass(400)

    assert Answer.objects.get().showing.learner == guest


def test_a_guest_from_before_the_upgrade_keeps_their_year(guest, client, days_pass):
    migration = import_module("tutor.accounts.migrations.0004_keep_earlier_guests")
    User.objects.update(kept_until=None, created_at=timezone.now())
    migration.keep_for_their_year(apps, None)
    client.get(STARTER)

    days_pass(365)
    assert Answer.objects.exists()
    days_pass(2)
    assert not Answer.objects.exists()


def test_a_guest_has_so_many_rounds_a_day_and_in_all(guest, client, days_pass, monkeypatch):
    monkeypatch.setattr(guests, "ROUNDS_A_DAY", 2)
    monkeypatch.setattr(guests, "ROUNDS_IN_ALL", 3)

    def next_round():
        Session.objects.update(ended_at=timezone.now())
        return client.get(STARTER)

    assert next_round().status_code == 200
    refusal = next_round()
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "86400")
    days_pass(1)
    assert [next_round().status_code for _ in range(2)] == [200, 403]
    assert Session.objects.count() == 3


def test_a_full_class_takes_nobody_new(learner, classroom, client, settings):
    settings.LIMITS = replace(settings.LIMITS, roster_learners=1)

    page = client.post(reverse("classes:join", args=[classroom.code]), JOINER, follow=True)

    assert "closed to new learners" in page.text
    assert classroom.enrolments.count() == 1
