"""Jobs beside a database or broker that fails, and beside each other."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from celery import current_app
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created

from benchmarks.installation import wait_for
from jobs.control import resend_waiting, start_job
from jobs.errors import InterruptedJobError
from jobs.models import Job
from jobs.turns import job_task
from tests.cast import finish
from tests.jobs.cast import count, during_turn, fail_with, stored
from tests.threads import in_thread

pytestmark = pytest.mark.django_db(transaction=True)

may_end = threading.Event()


@job_task("tests.download", "tests", is_long=True)
def download(turn):
    may_end.wait(20)
    with turn.finish():
        pass


def break_connection(*_, **__):
    """This thread's, until it connects afresh."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA query_only = ON")
    else:
        connection.connection.close()


def test_a_turn_that_loses_the_database_is_taken_again():
    job = start_job(count, to=2)
    during_turn.append(break_connection)

    assert (finish(job).status, stored()) == ("done", ["1", "2"])


def test_a_worker_with_a_dead_connection_still_takes_its_turn():
    job = start_job(count, to=1)
    break_connection()

    count(job.pk, 0)

    assert stored() == ["1"]


def test_a_job_that_always_loses_the_database_fails_with_a_reason():
    job = start_job(count, to=1)
    during_turn.extend([fail_with(OperationalError("The connection was closed."))] * 3)

    assert finish(job).status == "failed"
    assert "The database failed 3 times" in job.message


def test_the_heartbeat_goes_on_after_losing_the_database():
    def break_once(**_):
        connection_created.disconnect(break_once)
        break_connection()

    def report(turn):
        connection_created.connect(break_once)
        turn.report("Still here", 0, 0)
        wait_for(Job.objects.filter(message="Still here").exists, 20)

    during_turn.append(report)

    assert finish(start_job(count, to=1)).status == "done"


def test_a_job_whose_subject_is_deleted_ends_at_once():
    job = start_job(count, to=1)
    during_turn.append(fail_with(InterruptedJobError()))

    count(job.pk, 0)

    assert Job.objects.get().status == "cancelled"


@pytest.mark.parametrize("is_hung", [False, True])
def test_a_page_does_not_wait_for_a_dead_or_hung_broker(is_hung, monkeypatch):
    with socket.socket() as broker:
        broker.bind(("127.0.0.1", 0))
        if is_hung:
            broker.listen()
        monkeypatch.setenv("CELERY_BROKER_URL", f"redis://127.0.0.1:{broker.getsockname()[1]}/0")
        began = time.monotonic()

        job = start_job(count, to=1)

        assert is_hung <= time.monotonic() - began < 10
    assert finish(job).status == "done"


def test_messages_that_the_broker_lost_are_sent_again():
    job = start_job(count, to=1)
    with current_app.connection_for_read() as broker, broker.SimpleQueue("tests") as queue:
        queue.clear()

        resend_waiting()

        message = queue.get(timeout=10)
        message.ack()
    assert message.payload[0] == [job.pk, 0]


def test_workers_that_get_the_same_messages_take_each_turn_once():
    job = start_job(count, to=10)

    with ThreadPoolExecutor(3) as pool:
        workers = [pool.submit(in_thread, finish, Job.objects.get()) for _ in range(3)]

    assert {worker.result().status for worker in workers} == {"done"}
    assert (finish(job).turn, len(stored())) == (10, 10)


def test_long_turns_leave_a_thread_for_a_short_one():
    may_end.clear()
    long, short = [start_job(download) for _ in range(3)], start_job(count, to=1)

    with ThreadPoolExecutor(3) as worker:
        for job in long:
            worker.submit(in_thread, download, job.pk, 0)
        try:
            worker.submit(in_thread, count, short.pk, 0).result(15)
        finally:
            may_end.set()

    assert stored() == ["1"]
    assert {finish(job).status for job in long} == {"done"}
