"""The worker's side of a job: take a turn, keep its lease, and store its results once."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from celery import Task, shared_task
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs.control import LEASE, pass_turn, route
from jobs.errors import InterruptedJobError, ReadableError
from jobs.models import Job

MODELS_QUEUE = "models"  # one task at a time, in a process that keeps the models loaded
CHORES_QUEUE = "chores"  # also Celery's default queue, which takes the periodic tasks

_HEARTBEAT_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Turn:
    """A few seconds of a job's work. It ends with `go_on` or `finish`."""

    def __init__(self, job: Job) -> None:
        self.state: dict[str, Any] = job.state
        self.number = job.turn
        self._job = job
        self._progress = {"message": job.message, "done": job.done, "total": job.total}
        self._is_lost = False

    def report(self, message: str, done: int, total: int) -> None:
        """Cheap enough to call at any rate, from any thread."""
        if self._is_lost:
            raise InterruptedJobError
        self._progress = {"message": message, "done": done, "total": total}

    @contextmanager
    def go_on(self, task: "Task[Any, Any] | None" = None) -> Iterator[None]:
        """Store `state` and the block's writes together, and queue a turn of this or `task`."""
        with self._ending(status=Job.Status.WAITING, **(route(task) if task else {})):
            yield

    @contextmanager
    def finish(self, message: str = "") -> Iterator[None]:
        self._progress["message"] = message
        with self._ending(status=Job.Status.DONE):
            yield

    @contextmanager
    def _ending(self, **changes: Any) -> Iterator[None]:
        """The block runs only while this turn is still the job's, and holds off any cancelling."""
        with transaction.atomic():
            if not pass_turn(self._job, state=self.state, crashes=0, **self._progress, **changes):
                raise InterruptedJobError
            yield

    @contextmanager
    def leased(self) -> Iterator[None]:
        """Renew the lease and publish progress for as long as the block runs."""
        ended = threading.Event()
        heart = threading.Thread(target=self._beat, args=[ended], daemon=True)
        heart.start()
        try:
            yield
        finally:
            ended.set()
            heart.join()

    def _beat(self, ended: threading.Event) -> None:
        row = Job.objects.filter(pk=self._job.pk, turn=self._job.turn)
        while not ended.wait(_HEARTBEAT_SECONDS):
            try:
                if not row.update(lease_ends_at=timezone.now() + LEASE, **self._progress):
                    self._is_lost = True
            except DatabaseError:
                connection.close()  # the next beat connects afresh
        connection.close()


def job_task(name: str, queue: str) -> Callable[[Callable[[Turn], None]], "Task[Any, Any]"]:
    """Make a Celery task of a function that does one turn of a job."""

    def register(work: Callable[[Turn], None]) -> "Task[Any, Any]":
        def task(job_id: int, turn: int) -> None:
            _take_turn(Job.objects.filter(pk=job_id, turn=turn, task=name), work)

        options: dict[str, Any] = {"name": name, "job_queue": queue}
        registered: Task[Any, Any] = shared_task(**options)(task)
        return registered

    return register


def _take_turn(row: QuerySet[Job], work: Callable[[Turn], None]) -> None:
    claimed = row.filter(status=Job.Status.WAITING).update(
        status=Job.Status.RUNNING, lease_ends_at=timezone.now() + LEASE
    )
    if not claimed or not (job := row.first()):
        return
    turn = Turn(job)
    try:
        with suppress(InterruptedJobError), turn.leased():
            work(turn)
    except KeyboardInterrupt:
        pass_turn(job, status=Job.Status.WAITING)
        raise
    except ReadableError as error:
        pass_turn(job, status=Job.Status.FAILED, message=str(error))
    except Exception:
        logger.exception("%s failed", job)
        pass_turn(
            job,
            status=Job.Status.FAILED,
            message=f"Something went wrong in Clozewise. The server's log explains job {job.pk}.",
        )
