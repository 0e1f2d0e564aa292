import os
import time
from datetime import timedelta

import pytest
from celery.utils.dispatch import Signal
from django.db import OperationalError, connection
from django.utils import timezone

from clozewise import health
from jobs.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def hear(*services):
    message = Signal()
    for service in services:
        health.hear_from(service, message)
    message.send(None)


def test_a_probe_needs_no_sign_in_or_host_name(client):
    hear("models", "chores", "scheduler")

    response = client.get("/health/", headers={"Host": "172.18.0.4:8000"})

    everything = dict.fromkeys(("database", "models", "chores", "scheduler"), True)
    assert (response.status_code, response.json()) == (200, {"status": "ok"} | everything)


def test_a_silent_worker_is_reported_but_learners_can_practise(client, tmp_path):
    hear("models", "chores", "scheduler")
    long_ago = time.time() - health.LATELY_SECONDS
    os.utime(tmp_path / "heard/models", (long_ago, long_ago))

    response = client.get("/health/")

    assert response.status_code == 200
    assert [response.json()[key] for key in ("status", "models")] == ["degraded", False]


def test_a_worker_in_a_long_turn_is_heard_through_its_lease(client):
    for queue, seconds in (("models", 30), ("chores", -1)):
        ends_at = timezone.now() + timedelta(seconds=seconds)
        Job.objects.create(queue=queue, status=Job.Status.RUNNING, lease_ends_at=ends_at)

    report = client.get("/health/").json()

    assert (report["models"], report["chores"]) == (True, False)


def test_without_the_database_it_is_down_and_does_not_say_why(client):
    def refuse(*_):
        raise OperationalError("no route to db.internal")

    with connection.execute_wrapper(refuse):
        response = client.get("/health/")

    assert (response.status_code, response.json()["status"]) == (503, "down")
    assert "internal" not in response.text
