from celery import shared_task
from django.utils import timezone

from jobs.control import recover_jobs
from jobs.turns import CHORES_QUEUE


@shared_task(name="jobs.recover", queue=CHORES_QUEUE)
def recover() -> None:
    recover_jobs(timezone.now())
