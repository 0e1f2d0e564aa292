"""Add learners from a list."""

from collections import Counter

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from itembank.languages import language_name
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.accounts.models import fold_name
from tutor.classes.roster_files import as_csv
from tutor.classes.rosters import import_roster, plan_import
from tutor.desk.forms.learners import RosterForm
from tutor.desk.lookups import own_classroom

_MOST_PREVIEWED = 300


@teachers_only
def roster(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    """The preview carries a clean copy of the list, so nothing is stored until it is confirmed."""
    classroom = own_classroom(request, classroom_id)
    form = RosterForm(request.POST or None, request.FILES or None)
    context = {"classroom": classroom, "form": form, "most": settings.LIMITS.roster_learners}
    if not form.is_valid():
        return render(request, "desk/roster.html", context)
    pupils, notes = form.cleaned_data["roster"]
    if "confirm" in request.POST:
        query = {"added": sum(not each.is_present for each in import_roster(classroom, pupils))}
        return redirect(reverse("desk:learners", args=[classroom.pk], query=query))
    entries, namesakes = plan_import(classroom, pupils), Counter(fold_name(p.name) for p in pupils)
    context |= {
        "rows": [
            (e, language_name(e.pupil.first_language), namesakes[fold_name(e.pupil.name)] > 1)
            for e in entries[:_MOST_PREVIEWED]
        ],
        "unlisted": len(entries[_MOST_PREVIEWED:]),
        "present": sum(each.is_present for each in entries),
        "added": sum(not each.is_present for each in entries),
        "notes": notes,
        "copy": as_csv(pupils),
    }
    return render(request, "desk/roster_preview.html", context)
