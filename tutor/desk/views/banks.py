"""The banks that a class can copy from, and whether its own is one."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.banks import banks_open_to, copy_into, set_shared
from tutor.desk.forms.queue import QueueForm
from tutor.desk.lookups import numbers, own_classroom
from tutor.desk.views.listing import queue_context, render_queue


@teachers_only
def banks(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    if request.method == "POST":
        set_shared(classroom, "share" in request.POST)
        return redirect("desk:banks", classroom.pk)
    others = banks_open_to(request.user, classroom).select_related("owner").order_by("name", "pk")
    context = {"classroom": classroom, "banks": others}
    return render(request, "desk/review/banks.html", context)


@teachers_only
def bank(request: SignedInRequest, classroom_id: int, bank_id: int) -> HttpResponse:
    """Only its approved items show, and nothing of its texts."""
    classroom, form = own_classroom(request, classroom_id), QueueForm(request.GET)
    source = get_object_or_404(banks_open_to(request.user, classroom), pk=bank_id)
    queue = form.queue(source.pk, status=Item.Status.APPROVED, text=None)
    context: dict[str, object] = {"classroom": classroom, "bank": source}
    if request.method == "POST":
        items = queue.items
        if "all" not in request.POST:
            items = items.filter(pk__in=numbers(request.POST.getlist("selected")))
        context["copy"] = copy_into(classroom, items, settings.LIMITS.import_items)
    return render_queue(request, "desk/review/bank.html", context | queue_context(form, queue))
