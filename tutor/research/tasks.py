from celery import shared_task
from django.utils import timezone

from tutor.research.export.keeping import expire_exports, make_export

__all__ = ["make_export"]


@shared_task(name="research.expire")
def expire() -> None:
    expire_exports(timezone.now())
