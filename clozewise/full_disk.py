"""A page that cannot write says so with a 503. The practice page then keeps its tap."""

import logging
import sys
from collections.abc import Callable

from django.conf import settings
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from jobs.disks import disk_trouble

_TROUBLE = "clozewise.disk_trouble"

logger = logging.getLogger(__name__)


class FullDiskMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        trouble = request.META.get(_TROUBLE)
        return _unavailable(trouble) if trouble else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        trouble = disk_trouble(error, settings.DATA_FOLDER)
        return _unavailable(trouble) if trouble else None


@receiver(got_request_exception)
def _note_trouble(request: HttpRequest | None, **_: object) -> None:
    """`process_exception` hears only of views, and an upload is written before its view runs."""
    if request:
        request.META[_TROUBLE] = disk_trouble(sys.exception(), settings.DATA_FOLDER)


def _unavailable(trouble: str) -> HttpResponse:
    logger.error(trouble)
    return HttpResponse(render_to_string("full_disk.html"), status=503)
