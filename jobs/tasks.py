from celery import shared_task
from django.utils import timezone

from jobs.control import recover_jobs


@shared_task(name="jobs.recover")
def recover() -> None:
    recover_jobs(timezone.now())
