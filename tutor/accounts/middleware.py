from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django_htmx.http import HttpResponseClientRedirect

from tutor.accounts.models import User

_SMALL_BODY_BYTES = 500_000

type _Handler = Callable[[HttpRequest], HttpResponse]


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Most views need somebody to be signed in, and a large request needs a member of staff."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """This runs before the CSRF check, which reads the whole body whoever has sent it."""
        if _body_bytes(request) <= _SMALL_BODY_BYTES:
            return None
        if isinstance(request.user, User) and not request.user.is_learner:
            return None
        return _whole_page_to_sign_in(request) or render(request, "413.html", status=413)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        return _whole_page_to_sign_in(request) or super().handle_no_permission(request, view_func)


def _body_bytes(request: HttpRequest) -> int:
    """Django reads no more than is declared, and nothing if that is not a number."""
    with suppress(ValueError):
        return int(request.META.get("CONTENT_LENGTH") or 0)
    return 0


def _whole_page_to_sign_in(request: HttpRequest) -> HttpResponse | None:
    """For htmx, which would otherwise put the sign-in page inside the page that asked."""
    with suppress(ValueError):
        if page := request.headers.get("HX-Current-URL"):
            return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)
    return None


def teachers_in_english(get_response: _Handler) -> _Handler:
    """Only the learner's pages are translated, and half a page from right to left helps nobody."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(("/desk/", "/research/", "/welcome/")):
            translation.activate("en")
        return get_response(request)

    return respond
