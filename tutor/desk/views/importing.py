"""Import a file of questions, after a preview."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes.models import Classroom
from tutor.desk.exchange import import_into, plan_for
from tutor.desk.forms.exchange import ImportForm
from tutor.desk.lookups import own_classroom

_PREVIEWED, _SKIPPED_LISTED = 50, 500


@teachers_only
def import_page(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context: dict[str, Any] = {"classroom": classroom, "form": form}
    if form.is_valid() and form.is_confirmed:
        questions = form.cleaned_data["reading"].questions
        context["added"] = len(import_into(classroom, questions, request.user.pk))
    elif form.is_valid():
        context |= _preview(classroom, form)
    page = "_preview" if form.is_bound and "HX-Request" in request.headers else "import"
    return render(request, f"desk/exchange/{page}.html", context)


def _preview(classroom: Classroom, form: ImportForm) -> dict[str, Any]:
    reading = form.cleaned_data["reading"]
    plan = plan_for(classroom, reading.questions)
    # Those that lost something come first, so that a long file cannot hide them.
    new = sorted(plan.new, key=lambda question: not question.losses)
    return {
        "reading": reading,
        "plan": plan,
        "digest": form.cleaned_data["digest"],
        "new": new[:_PREVIEWED],
        "known": plan.known[:_PREVIEWED],
        "skipped": reading.skipped[:_SKIPPED_LISTED],
    }
