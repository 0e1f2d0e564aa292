"""Whether the database answers, and which services have been heard from lately.

A service touches a file whenever a message passes between it and the broker. So a dead broker
shows too, and no sign of life takes the database's write lock from a tap.
"""

import logging
import time
from contextlib import suppress
from pathlib import Path

from celery.utils.dispatch import Signal
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from clozewise.web import Handler
from jobs.models import Job

LATELY_SECONDS = 60
_SERVICES = ("models", "chores", "scheduler")

logger = logging.getLogger(__name__)


def answer_health_checks(get_response: Handler) -> Handler:
    """The first middleware and not a view, so that a probe needs no host name, HTTPS or session."""

    def respond(request: HttpRequest) -> HttpResponse:
        return _report() if request.path in ("/health/", "/health") else get_response(request)

    return respond


def hear_from(service: str, *signals: Signal) -> None:
    def touch(**_: object) -> None:
        with suppress(OSError):  # on a full disk the service shows as silent
            _file_of(service).parent.mkdir(exist_ok=True)
            _file_of(service).touch()

    for signal in signals:
        signal.connect(touch, weak=False)


def _report() -> HttpResponse:
    busy = _busy_queues()
    parts = {"database": busy is not None}
    parts |= {name: name in (busy or ()) or _was_heard(name) for name in _SERVICES}
    status = "ok" if all(parts.values()) else "degraded" if parts["database"] else "down"
    return JsonResponse(
        {"status": status} | parts,
        status=200 if parts["database"] else 503,  # practice needs nothing else
        headers={"Cache-Control": "no-store"},
    )


def _busy_queues() -> set[str] | None:
    """A worker in a long turn takes no message, but renews its lease. None with no database."""
    leased = Job.objects.filter(status=Job.Status.RUNNING, lease_ends_at__gt=timezone.now())
    try:
        return set(leased.values_list("queue", flat=True))
    except Error as error:
        logger.error("The database did not answer a health check: %s", error)
        return None


def _was_heard(service: str) -> bool:
    try:
        return time.time() - _file_of(service).stat().st_mtime < LATELY_SECONDS
    except OSError:
        return False


def _file_of(service: str) -> Path:
    return Path(settings.DATA_FOLDER, "heard", service)
