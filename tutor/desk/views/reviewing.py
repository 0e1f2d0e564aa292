"""Approve, reject or grade items, and undo that. Each answers with the cards that it changed."""

from functools import partial

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from itembank.editing import StaleEditError
from itembank.models import Item
from itembank.revisions import RevisionError
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.forms.steps import GradeForm, VerdictForm
from tutor.desk.lookups import item_of, numbers
from tutor.desk.reviewing import Seen
from tutor.desk.undo_tokens import read_token
from tutor.desk.views.steps import STALE, attempt, new_step, respond, seen_in

_MOST_AT_ONCE = 500


@teachers_only
@require_POST
def decide(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    step, form = new_step(request, classroom_id), VerdictForm(request.POST)
    item = item_of(step.classroom, item_id)
    if not form.is_valid():
        return HttpResponseBadRequest("An item can be approved or rejected.")
    data = form.cleaned_data
    refused = attempt(
        step, item, lambda: step.decide(seen_in(data, item), data["status"], data["fault"])
    )
    return respond(request, step, refused, can_undo=not data["fault"])


@teachers_only
@require_POST
def decide_many(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    """Each selected card sends "id version status". One that is stale holds up no other."""
    step = new_step(request, classroom_id)
    refused: dict[int, str] = {}
    for selected in request.POST.getlist("selected")[:_MOST_AT_ONCE]:
        fields = dict(zip(("id", "version", "was"), selected.split(), strict=False))
        form = VerdictForm(fields | {"status": request.POST.get("status")})
        if not form.is_valid() or not (ids := numbers([fields["id"]])):
            return HttpResponseBadRequest("Items can be approved or rejected.")
        item, data = item_of(step.classroom, ids[0]), form.cleaned_data
        refused |= attempt(step, item, partial(step.decide, seen_in(data, item), data["status"]))
    return respond(request, step, refused)


@teachers_only
@require_POST
def grade(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    step, form = new_step(request, classroom_id), GradeForm(request.POST)
    item = get_object_or_404(step.classroom.own_bank.items, pk=item_id)
    if not form.is_valid():
        return HttpResponseBadRequest("That is not one of the grades.")
    data = form.cleaned_data
    refused = attempt(step, item, lambda: step.grade(seen_in(data, item), data["edit_needed"]))
    return respond(request, step, refused)


@teachers_only
@require_POST
def remove_relative(
    request: SignedInRequest, classroom_id: int, item_id: int, member_id: int
) -> HttpResponse:
    step = new_step(request, classroom_id)
    item = item_of(step.classroom, item_id)
    reserves = item.family.filter(bank=step.classroom.own_bank_id, is_reserve=True)
    member = get_object_or_404(reserves, pk=member_id)
    step.decide(Seen(member, member.version.pk, member.status), Item.Status.REJECTED)
    return respond(request, step, shown_in=(item.pk,))


@teachers_only
@require_POST
def undo(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    step = new_step(request, classroom_id)
    if not (undoable := read_token(request.POST.get("undo", ""), step.classroom)):
        return HttpResponseBadRequest("There is nothing to undo.")
    done_at, before, shown_in = undoable
    try:
        step.undo(before, done_at)
    except StaleEditError, RevisionError:
        refused = dict.fromkeys(shown_in or (each.item for each in before), f"Not undone. {STALE}")
        return respond(request, new_step(request, classroom_id), refused)
    return respond(request, step, shown_in=shown_in, can_undo=False)
