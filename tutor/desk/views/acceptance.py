"""How much of what was generated a teacher keeps."""

from django.http import HttpResponse
from django.shortcuts import render

from itembank.acceptance import LATEST, acceptance_by
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.lookups import own_classroom
from tutor.desk.method_labels import ASKERS, option_labels


@teachers_only
def acceptance(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom, found = own_classroom(request, classroom_id), acceptance_by(request.user.pk)
    context = {
        "classroom": classroom,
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
