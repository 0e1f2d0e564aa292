"""The worker's side of a job: take a turn, keep its lease, and store its results once."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from celery import Task, shared_task
from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs.broker import send_turn
from jobs.control import LEASE, MOST_CRASHES, pass_turn, retry_turn, route
from jobs.disks import disk_trouble
from jobs.errors import InterruptedJobError, ReadableError
from jobs.models import Job
from jobs.outages import OUTAGES, patiently

MODELS_QUEUE = "models"  # one task at a time, in a process that keeps the models loaded
CHORES_QUEUE = "chores"  # also Celery's default queue, which takes the periodic tasks

_HEARTBEAT_SECONDS = 0.5
_long_turns = threading.Semaphore(2)  # of a chores worker's three threads

logger = logging.getLogger(__name__)


class Turn:
    """A few seconds of a job's work. It ends with `go_on`, `finish` or `fail`."""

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
    def go_on(self, task: Task[Any, Any] | None = None) -> Iterator[None]:
        """Store `state` and the block's writes together, and queue a turn of this or `task`."""
        with self._ending(status=Job.Status.WAITING, **(route(task) if task else {})):
            yield

    @contextmanager
    def finish(self, message: str = "") -> Iterator[None]:
        self._progress["message"] = message
        with self._ending(status=Job.Status.DONE):
            yield

    @contextmanager
    def fail(self, reason: str) -> Iterator[None]:
        """Unlike raising an error, this stores `state` for the next try."""
        self._progress["message"] = reason
        with self._ending(status=Job.Status.FAILED):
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
            except OUTAGES:
                connection.close()  # the next beat connects afresh
        connection.close()


def job_task(
    name: str, queue: str, *, is_long: bool = False
) -> Callable[[Callable[[Turn], None]], Task[Any, Any]]:
    """Make a Celery task of a function that does one turn of a job.

    A turn that `is_long`, such as a download, never takes a worker's last thread.
    """

    def register(work: Callable[[Turn], None]) -> Task[Any, Any]:
        def task(job_id: int, turn: int) -> None:
            row = Job.objects.filter(pk=job_id, turn=turn, task=name)
            (_take_long_turn if is_long else _take_turn)(row, work)

        options: dict[str, Any] = {"name": name, "job_queue": queue}
        registered: Task[Any, Any] = shared_task(**options)(task)
        return registered

    return register


def _take_long_turn(row: QuerySet[Job], work: Callable[[Turn], None]) -> None:
    if _long_turns.acquire(timeout=0.2):
        try:
            _take_turn(row, work)
        finally:
            _long_turns.release()
    # To the back of the queue. Its lease is renewed, or `recover_jobs` would add a copy.
    elif row.filter(status=Job.Status.WAITING).update(lease_ends_at=timezone.now() + LEASE):
        send_turn(row.get())


def _take_turn(row: QuerySet[Job], work: Callable[[Turn], None]) -> None:
    def claim() -> int:
        waiting = row.filter(status=Job.Status.WAITING)
        return waiting.update(status=Job.Status.RUNNING, lease_ends_at=timezone.now() + LEASE)

    if not patiently(claim) or not (job := patiently(row.first)):
        return
    turn = Turn(job)
    try:
        with turn.leased():
            work(turn)
    except KeyboardInterrupt:
        pass_turn(job, status=Job.Status.WAITING)
        raise
    except Exception as error:
        patiently(_response_to(error, job))


def _response_to(error: Exception, job: Job) -> Callable[[], object]:
    """It changes nothing if the turn has been ended already."""
    if isinstance(error, InterruptedJobError):  # or else what it was working on has been deleted
        return partial(pass_turn, job, status=Job.Status.CANCELLED, message="")
    if isinstance(error, ReadableError):
        return partial(pass_turn, job, status=Job.Status.FAILED, message=str(error))
    if trouble := disk_trouble(error, settings.DATA_FOLDER):  # it may pass, as in a failover
        logger.error("%s was cut short. %s", job, trouble)
        reason = "The server's disk is full or read-only. Tell its administrator, then try again."
        return partial(retry_turn, job, reason)
    explained = f"The server's log explains job {job.pk}."
    if isinstance(error, OUTAGES):
        logger.warning("The database failed during %s: %s", job, error)
        reason = f"The database failed {MOST_CRASHES} times at the same point. {explained}"
        return partial(retry_turn, job, reason)
    logger.error("%s failed", job, exc_info=error)
    reason = f"Something went wrong in Clozewise. {explained}"
    return partial(pass_turn, job, status=Job.Status.FAILED, message=reason)
