"""Start, cancel, resume and recover jobs."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from celery import Task, current_app
from django.db.models import F
from django.utils import timezone

from jobs.broker import send_turn
from jobs.models import Job

LEASE = timedelta(seconds=30)
MOST_CRASHES = 3


def start_job(task: Task[Any, Any], **arguments: Any) -> Job:
    job = Job.objects.create(**route(task), state=arguments, lease_ends_at=timezone.now() + LEASE)
    send_turn(job)
    return job


def route(task: Any) -> dict[str, str]:
    return {"task": task.name, "queue": task.job_queue}


def cancel_job(job: Job) -> None:
    """Takes effect at once: what a running turn goes on to make is not kept."""
    Job.objects.filter(pk=job.pk, status__in=Job.ACTIVE).update(
        status=Job.Status.CANCELLED, turn=F("turn") + 1, message=""
    )


def resume_job(job: Job) -> None:
    """Go on with a failed or cancelled job from its last finished turn."""
    if job.status in (Job.Status.FAILED, Job.Status.CANCELLED):
        pass_turn(job, status=Job.Status.WAITING, crashes=0, message="")


def recover_jobs(now: datetime) -> None:
    """Queue again each job whose message was lost or whose worker died."""
    for job in Job.objects.filter(status__in=Job.ACTIVE, lease_ends_at__lt=now):
        if job.status == Job.Status.WAITING:
            # The first message may only be slow. Both name one turn, which is taken once.
            Job.objects.filter(pk=job.pk, turn=job.turn).update(lease_ends_at=now + LEASE)
            send_turn(job)
        else:
            retry_turn(
                job,
                f"The worker stopped {MOST_CRASHES} times at the same point. "
                "The server may be short of memory.",
            )


def retry_turn(job: Job, reason_to_give_up: str) -> None:
    """Take a turn that was cut short again, unless that keeps happening."""
    if job.crashes + 1 < MOST_CRASHES:
        pass_turn(job, status=Job.Status.WAITING, crashes=job.crashes + 1)
    else:
        pass_turn(job, status=Job.Status.FAILED, message=reason_to_give_up)


def resend_waiting() -> None:
    """At once, for a broker or worker that has just come back without its messages."""
    for job in Job.objects.filter(status=Job.Status.WAITING).order_by("lease_ends_at"):
        send_turn(job)


def run_here(job: Job, watch: Callable[[], None]) -> None:
    """Take the job's turns in this process until it ends, alongside any worker that is running."""
    current_app.loader.import_default_modules()
    while True:
        job.refresh_from_db()
        if not job.is_active:
            return
        watch()
        if job.status == Job.Status.WAITING:
            current_app.tasks[job.task](job.pk, job.turn)
        else:
            recover_jobs(timezone.now())
            time.sleep(0.2)


def pass_turn(job: Job, **changes: Any) -> bool:
    """End the turn that `job` was read at, unless somebody else has ended it already."""
    changes |= {"turn": job.turn + 1, "lease_ends_at": timezone.now() + LEASE}
    if not Job.objects.filter(pk=job.pk, turn=job.turn).update(**changes):
        return False
    if changes["status"] == Job.Status.WAITING:
        send_turn(Job.objects.get(pk=job.pk))
    return True
