"""The review queue, the inbox, and what a card asks for."""

from django.http import HttpResponse
from django.shortcuts import render

from generation.checking_job import why_unchecked
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.forms.queue import QueueForm
from tutor.desk.inbox import inbox_cards
from tutor.desk.item_cards import cards_for
from tutor.desk.lookups import item_of, numbers, own_classroom
from tutor.desk.mistakes import typed_into
from tutor.desk.previews import previews_of
from tutor.desk.views.listing import queue_context, render_cards, render_queue
from tutor.practice.tallying import catch_up


@teachers_only
def items(request: SignedInRequest, classroom_id: int, shipped: str = "") -> HttpResponse:
    classroom, form = own_classroom(request, classroom_id), QueueForm(request.GET)
    context = {"classroom": classroom, "starter": shipped}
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
    context = {"classroom": classroom, "cards": inbox_cards(classroom)}
    return render(request, "desk/review/inbox.html", context)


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
def explanations(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    """For a card, which asks only when the teacher opens it."""
    classroom = own_classroom(request, classroom_id)
    item = item_of(classroom, item_id)
    context = {"item": item, "previews": previews_of(classroom, item)}
    return render(request, "desk/review/_previews.html", context)


@teachers_only
def typed(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    """For a card, which asks only when the teacher opens it."""
    classroom = own_classroom(request, classroom_id)
    item = item_of(classroom, item_id)
    catch_up(classroom)
    context = {"classroom": classroom, "item": item, "answers": typed_into(classroom, item)}
    return render(request, "desk/review/_typed_answers.html", context)
