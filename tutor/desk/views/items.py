"""The pages that list items: the review queue, the inbox, and a teacher's acceptance rates."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from generation.checking_job import why_unchecked
from itembank.acceptance import LATEST, acceptance_by
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes.models import Classroom
from tutor.desk.forms.queue import QueueForm
from tutor.desk.inbox import inbox_cards, inbox_size
from tutor.desk.item_cards import Card, cards_for
from tutor.desk.lookups import item_of, numbers, own_classroom
from tutor.desk.method_labels import ASKERS, option_labels
from tutor.desk.queue import STATUSES, Queue


def queue_context(form: QueueForm, queue: Queue) -> dict[str, Any]:
    """For `review/_queue.html`. A later page needs only its cards."""
    context: dict[str, Any] = {"filters": form, "queue": queue, "faults": Item.Fault}
    if after := form.cleaned_data.get("after"):
        ids, place = queue.page_after(after)
    else:
        (ids, place), counts = queue.first_page()
        context["tabs"] = [(name, label, counts[name]) for name, label in STATUSES.items()]
        context |= {"counts": counts, "total": sum(each.number for each in counts.values())}
    return context | {"cards": cards_for(ids), "after": place and f"{place.quality!r}_{place.id}"}


def render_queue(request: SignedInRequest, page: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, page if "counts" in context else "desk/review/_more.html", context)


def render_cards(
    request: SignedInRequest, classroom: Classroom, cards: list[Card], **context: object
) -> HttpResponse:
    """Each takes the place of the card with its name."""
    context |= {"classroom": classroom, "cards": cards, "faults": Item.Fault, "replaces": True}
    return render(request, "desk/review/_cards.html", context)


@teachers_only
def items(request: SignedInRequest, classroom_id: int, shipped: str = "") -> HttpResponse:
    classroom, form = own_classroom(request, classroom_id), QueueForm(request.GET)
    context = {"classroom": classroom, "starter": shipped, "inbox": inbox_size(classroom)}
    if not shipped:
        context["has_texts"] = form.list_texts_of(classroom.own_bank_id)
        queue = form.queue(classroom.own_bank_id)
    elif bank := classroom.banks.filter(starter_id=shipped).first():
        queue = form.queue(bank.pk, forks_in=classroom.own_bank_id)
    else:
        return render(request, "desk/review/items.html", context)
    return render_queue(request, "desk/review/items.html", context | queue_context(form, queue))


@teachers_only
def inbox(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    context = {"classroom": classroom, "cards": inbox_cards(classroom), "faults": Item.Fault}
    return render(request, "desk/review/inbox.html", context | {"inbox": inbox_size(classroom)})


@teachers_only
def card(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    return render_cards(request, classroom, cards_for([item_of(classroom, item_id).pk]))


@teachers_only
def checked(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    """Of the cards that wait for their check, those that have had it; or why it has failed."""
    classroom = own_classroom(request, classroom_id)
    asked = numbers(request.GET.getlist("item"))
    own = Item.objects.filter(pk__in=asked, bank=classroom.own_bank_id)
    failure = why_unchecked(classroom.own_bank_id)
    cards = cards_for(
        (own if failure else own.filter(is_unchecked=False)).values_list("pk", flat=True)
    )
    return render_cards(request, classroom, cards, check_failure=failure)


@teachers_only
def acceptance(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom, found = own_classroom(request, classroom_id), acceptance_by(request.user.pk)
    context = {
        "classroom": classroom,
        "inbox": inbox_size(classroom),
        "latest": LATEST,
        "kinds": [(kind, kept, found.unedited[kind]) for kind, kept in sorted(found.items.items())],
        "methods": [
            (kind, option_labels(kind).get(method, method), kept)
            for (kind, method), kept in sorted(found.options.items())
        ],
        "sources": [
            (
                ASKERS.get(source, source),
                kept,
                [(each.label, found.edits[source][each]) for each in Item.EditNeeded],
            )
            for source, kept in sorted(found.sources.items())
        ],
        "faults": found.faults.most_common(),
    }
    return render(request, "desk/review/acceptance.html", context)
