"""Change an item's options or answers from its card, with one button."""

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from itembank.content import Content
from itembank.models import Item
from itembank.revisions import also_right, also_typed, swapped
from itembank.typed_answers import Mistake
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.forms.steps import OptionForm, TypedAnswerForm
from tutor.desk.lookups import item_of
from tutor.desk.views.steps import attempt, new_step, respond, seen_in


@teachers_only
@require_POST
def change_option(
    request: SignedInRequest, classroom_id: int, item_id: int, action: str
) -> HttpResponse:
    step, form = new_step(request, classroom_id), OptionForm(request.POST)
    item = item_of(step.classroom, item_id)
    if not form.is_valid():
        return HttpResponseBadRequest("That is not one of its options.")
    revise, option = {"swap": swapped, "accept": also_right}[action], form.cleaned_data["option"]

    def change(old: Item) -> Content:
        return revise(old.version.content, option, old.runners_up)

    refused = attempt(step, item, lambda: step.revise(seen_in(form.cleaned_data, item), change))
    return respond(request, step, refused)


@teachers_only
@require_POST
def accept_answer(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    """From a card; or from the page of mistakes, which goes on to the regrade."""
    step, form = new_step(request, classroom_id), TypedAnswerForm(request.POST)
    item = item_of(step.classroom, item_id)
    if not form.is_valid():
        return HttpResponseBadRequest("That is not an answer to this item.")
    data = form.cleaned_data

    def change(old: Item) -> Content:
        given = Mistake(data["blank"], data["answer"])
        return also_typed(old.version.content, given, old.runners_up)

    refused = attempt(step, item, lambda: step.revise(seen_in(data, item), change))
    if "HX-Request" in request.headers:
        return respond(request, step, refused)
    if refused:
        context = {"classroom": step.classroom, "why": next(iter(refused.values()))}
        return render(request, "desk/captions/refused.html", context, status=409)
    return redirect("desk:regrade_item", classroom_id, step.items[0].pk)
