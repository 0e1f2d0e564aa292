"""Approve all the drafts of a queue at once."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.forms.queue import QueueForm
from tutor.desk.forms.steps import ApproveAllForm
from tutor.desk.views.steps import new_step


@teachers_only
@require_POST
def approve_all(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    step, form = new_step(request, classroom_id), ApproveAllForm(request.POST)
    queue = QueueForm(request.POST).queue(step.classroom.own_bank_id)
    context: dict[str, object] = {"classroom": step.classroom, "queue": queue, "now": step.now}
    if form.is_valid() and form.cleaned_data["undo"]:
        context["undone"] = step.undo_approve_all(form.cleaned_data["undo"])
    elif form.is_valid() and (listed_at := form.cleaned_data["listed_at"]):
        context["approved"] = step.approve_all(queue.items.filter(created_at__lte=listed_at))
    context["left"] = queue.items.filter(status=Item.Status.DRAFT).count()
    return render(request, "desk/review/approved.html", context)
