import io
import logging
import re

import pytest
from celery import shared_task, signals
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from clozewise import request_log, task_log, urls
from jobs.control import route
from jobs.errors import ReadableError
from jobs.models import Job
from jobs.turns import CHORES_QUEUE, job_task

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


@login_not_required
def card(request, secret):
    try:
        return HttpResponse(status=int(request.GET["status"]))
    except ValueError as error:
        raise LookupError(f"Nobody has {secret}") from error


urlpatterns = [path("card/<slug:secret>/", card), *urls.urlpatterns]


@job_task("tests.logged", CHORES_QUEUE)
def logged(turn):
    if turn.state:
        raise ReadableError(f"{turn.state['name']}.txt is empty")
    with turn.finish() if turn.number else turn.go_on():
        pass


@shared_task(name="tests.broken")
def broken(name):
    raise KeyError(name)


@pytest.fixture
def log():
    """What the real handler writes."""
    (handler,) = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    stream = handler.setStream(written := io.StringIO())
    task_log.listen()
    yield written.getvalue
    signals.task_prerun.disconnect(task_log._before)
    signals.task_postrun.disconnect(task_log._after)
    signals.task_failure.disconnect(task_log._failed)
    handler.stream = stream


def messages(text):
    return re.findall(r"^[\d-]{10}T[\d:]{8}Z (\w+) \w+: (.*)$", text, re.MULTILINE)


def test_an_error_gives_its_route_and_traceback_but_no_data(log):
    Client(raise_request_exception=False).get("/card/s3cret/?status=Ana")

    assert messages(log()) == [("ERROR", "500: GET /card/<slug:secret>/ from 127.0.0.1")]
    assert re.search(r"in card\n.*  ValueError\n.*  LookupError\n", log(), re.DOTALL)
    assert not re.search("s3cret|Ana", log())


def test_an_error_about_the_machine_is_quoted(log):
    logging.getLogger("jobs").error("Two\nlines", exc_info=OSError(28, "No space left on device"))

    assert messages(log()) == [("ERROR", "Two lines")]
    assert "No space left on device" in log()


def test_a_task_that_the_scheduler_cannot_queue_is_one_line(log):
    error = OSError("Connection refused")
    logging.getLogger("celery.beat").error("Message Error: %s", ["a", "stack"], exc_info=error)

    assert log().endswith(": Connection refused\n")
    assert len(log().splitlines()) == 1


def test_only_throttled_and_slow_requests_are_logged(log, client, monkeypatch):
    client.get("/card/s3cret/?status=200")
    client.get("/card/s3cret/?status=429", REMOTE_ADDR="192.0.2.7")
    monkeypatch.setattr(request_log, "SLOW_SECONDS", 0)
    client.get("/card/s3cret/mistyped")

    throttled, slow = (message for _, message in messages(log()))
    assert throttled == "Throttled: GET /card/<slug:secret>/ from 192.0.2.7"
    assert slow.startswith("Slow: GET (no route) from 127.0.0.1 took")


def test_an_unknown_host_gets_one_line_that_names_the_setting(log, client):
    client.get("/card/s3cret/", headers={"Host": "school.example"})

    (line,) = log().splitlines()
    assert "'school.example' is in neither CLOZEWISE_ADDRESS nor CLOZEWISE_HOSTS" in line


def test_a_job_is_logged_once_at_each_end_even_if_its_messages_come_twice(log):
    job = Job.objects.create(**route(logged))

    for turn in (0, 0, 1, 1):
        logged.apply((job.pk, turn))

    started, ended = (message for _, message in messages(log()))
    assert started.startswith(f"Job {job.pk} (tests.logged) started")
    assert re.fullmatch(rf"Job {job.pk} \(tests.logged\) done after [\d.]+ s.", ended)


def test_failures_of_jobs_and_tasks_are_logged_without_what_they_quote(log):
    logged.apply((Job.objects.create(**route(logged), state={"name": "Ana"}).pk, 0))
    broken.apply(("Ana",))

    _, job, task = messages(log())
    assert (job[0], "failed after" in job[1]) == ("WARNING", True)
    assert task == ("ERROR", "Task tests.broken failed.")
    assert "Ana" not in log()
