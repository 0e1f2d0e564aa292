from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django_htmx.http import HttpResponseClientRedirect

_Handler = Callable[[HttpRequest], HttpResponse]


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Sends the whole page to the sign-in form when htmx asked for just a part of it."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if page := request.headers.get("HX-Current-URL"):
            return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)
        return super().handle_no_permission(request, view_func)


def teachers_in_english(get_response: _Handler) -> _Handler:
    """Only the learner's pages are translated, and half a page from right to left helps nobody."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(("/desk/", "/research/", "/welcome/")):
            translation.activate("en")
        return get_response(request)

    return respond
