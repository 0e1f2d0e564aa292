"""A worker's jobs and periodic tasks in the log. A job's message is left out: it quotes texts."""

import logging
import time
from datetime import datetime
from functools import lru_cache
from typing import Any

from celery import signals
from django.db import Error
from django.utils import timezone

from jobs.models import Job

SLOW_SECONDS = 10.0

logger = logging.getLogger(__name__)


def listen() -> None:
    signals.task_prerun.connect(_before)
    signals.task_postrun.connect(_after)
    signals.task_failure.connect(_failed)


def _before(task: Any, args: list[int], **_: object) -> None:
    task.request.began = time.monotonic()
    # A turn's message can come twice, and only the first finds the job waiting at that turn.
    job = _job(args[0], turn=args[1], status=Job.Status.WAITING) if _is_turn(task) else None
    task.request.job = job
    if job and job.turn == 0:
        _log_start(job.pk, job.task, job.created_at)


@lru_cache  # once, though a busy worker may put the first turn back in the queue many times
def _log_start(pk: int, task: str, created_at: datetime) -> None:
    waited = (timezone.now() - created_at).total_seconds()
    logger.info("Job %d (%s) started after waiting %.1f s.", pk, task, waited)


def _after(task: Any, **_: object) -> None:
    seconds, before = time.monotonic() - task.request.began, task.request.job
    if not _is_turn(task):
        level = logging.INFO if seconds >= SLOW_SECONDS else logging.DEBUG
        logger.log(level, "Task %s took %.1f s.", task.name, seconds)
    elif before and (job := _job(before.pk, turn=before.turn + 1)) and not job.is_active:
        level = logging.WARNING if job.status == Job.Status.FAILED else logging.INFO
        age = (timezone.now() - job.created_at).total_seconds()
        logger.log(level, "Job %d (%s) %s after %.1f s.", job.pk, job.task, job.status, age)


def _failed(sender: Any, exception: BaseException, **_: object) -> None:
    logger.error("Task %s failed.", sender.name, exc_info=exception)


def _is_turn(task: Any) -> bool:
    return hasattr(task, "job_queue")


def _job(pk: int, **conditions: object) -> Job | None:
    try:
        return Job.objects.defer("state").filter(pk=pk, **conditions).first()
    except Error:  # the task meets the same error, and that is logged
        return None
