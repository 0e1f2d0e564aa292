"""The practice screen's script asks for just the card; anything else gets the whole page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone

from tutor.practice.answering import Tap
from tutor.practice.models import Report
from tutor.practice.views.clock import browsers_zone

_LONGEST_LATENCY_MS = 24 * 60 * 60 * 1000


def tap_in(request: HttpRequest, showing_id: int) -> Tap:
    """The browser knows an option only by its place on the screen, which gives nothing away."""
    choice, latency = request.POST.get("choice", ""), _number(request.POST.get("latency_ms", ""))
    typed = request.POST.getlist("typed") or [""]
    return Tap(
        showing_id,
        place=None if choice in ("unknown", "typed") else _number(choice),
        typed=typed if choice == "typed" else (),
        now=timezone.now(),
        zone=browsers_zone(request),
        # An odd measurement is dropped; it must not cost the learner the answer.
        latency_ms=latency if 0 <= latency <= _LONGEST_LATENCY_MS else None,
    )


def respond(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    if "HTTP_X_CARD" in request.META:
        return HttpResponse(render_to_string(template, context))
    context |= {"card": template, "problems": Report.Problem.choices}
    return render(request, "practice/practise.html", context)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 12 else -1
