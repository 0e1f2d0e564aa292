from celery import shared_task
from django.utils import timezone

from tutor.studies.enrolling import release_finished


@shared_task(name="studies.release")
def release() -> None:
    """For those who never came back. Everybody else's usages are released as they finish."""
    release_finished(timezone.now())
