"""Requests in the log. A path may hold a class code or a secret, so only its route is given."""

import logging
import time
from http import HTTPStatus

from django.core.exceptions import DisallowedHost, SuspiciousOperation
from django.http import HttpRequest, HttpResponse

from clozewise.web import Handler

SLOW_SECONDS = 1.0

logger = logging.getLogger(__name__)


def log_requests(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - began
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            logger.info("Throttled: %s", _describe(request))
        elif seconds >= SLOW_SECONDS:
            logger.info("Slow: %s took %.1f s", _describe(request), seconds)
        elif logger.isEnabledFor(logging.DEBUG):
            logger.debug("%d: %s", response.status_code, _describe(request))
        return response

    return respond


class WithoutPaths(logging.Filter):
    """Rewords what Django logs of a request that failed."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if not isinstance(request, HttpRequest):
            return True
        record.msg, record.args = f"{getattr(record, 'status_code', 500)}: {_describe(request)}", ()
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, SuspiciousOperation):  # the sender's fault, so no traceback
            record.msg, record.exc_info = f"{record.msg}: {_reason(error, request)}", None
        return True


def _describe(request: HttpRequest) -> str:
    route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
    return f"{request.method} {route} from {request.META.get('REMOTE_ADDR')}"


def _reason(error: SuspiciousOperation, request: HttpRequest) -> str:
    if isinstance(error, DisallowedHost):
        host = request.META.get("HTTP_HOST", "")[:100]
        return f"the host {host!r} is in neither CLOZEWISE_ADDRESS nor CLOZEWISE_HOSTS"
    return type(error).__name__
