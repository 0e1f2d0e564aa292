"""Cards as a page of the queue, or as replacements for those on a page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tutor.accounts.access import SignedInRequest
from tutor.classes.models import Classroom
from tutor.desk.forms.queue import QueueForm
from tutor.desk.item_cards import Card, cards_for
from tutor.desk.queue import STATUSES, Queue


def queue_context(form: QueueForm, queue: Queue) -> dict[str, Any]:
    """For `review/_queue.html`. A later page needs only its cards."""
    context: dict[str, Any] = {"filters": form, "queue": queue}
    if after := form.cleaned_data.get("after"):
        ids, place = queue.page_after(after)
    else:
        (ids, place), counts = queue.first_page()
        context["tabs"] = [(name, label, counts[name]) for name, label in STATUSES.items()]
        context |= {"counts": counts, "total": sum(each.number for each in counts.values())}
    return context | {"cards": cards_for(ids), "after": place and str(place)}


def render_queue(request: SignedInRequest, page: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, page if "counts" in context else "desk/review/_more.html", context)


def render_cards(
    request: SignedInRequest, classroom: Classroom, cards: list[Card], **context: object
) -> HttpResponse:
    """Each takes the place of the card with its name."""
    context |= {"classroom": classroom, "cards": cards, "replaces": True}
    return render(request, "desk/review/_cards.html", context)
