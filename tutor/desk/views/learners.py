"""A class's list, and what a teacher can do for one learner."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from itembank.languages import language_name
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.accounts.models import fold_name
from tutor.classes import members
from tutor.classes.models import Enrolment
from tutor.desk.forms.learners import MoveForm, NameForm, PasswordForm
from tutor.desk.lookups import enrolment_of, home_enrolment_of, own_classroom
from tutor.desk.views.paging import page_of

_A_PAGE = 50


@teachers_only
def learners(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    everybody, sought = members.members_of(classroom), fold_name(request.GET.get("name", ""))
    found = [each for each in everybody if sought in fold_name(each.label)] if sought else everybody
    page = page_of(request, found, _A_PAGE)
    departures = classroom.departures.select_related("learner").order_by("-left_at")
    context = {
        "classroom": classroom,
        "size": len(everybody),
        "can_search": len(everybody) > _A_PAGE,
        "page": page,
        "rows": [(each, language_name(each.first_language)) for each in page],
        "departures": page_of(request, departures, _A_PAGE, "former"),
    }
    return render(request, "desk/learners.html", context)


@teachers_only
def manage(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    return _manage(request, enrolment_of(own_classroom(request, classroom_id), learner_id))


@teachers_only
@require_POST
def rename(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    enrolment = home_enrolment_of(own_classroom(request, classroom_id), learner_id)
    if not (form := NameForm(request.POST)).is_valid():
        return _manage(request, enrolment, name_form=form)
    members.rename(enrolment.learner, form.cleaned_data["name"])
    return back_to_learner(enrolment, "name")


@teachers_only
@require_POST
def reset_password(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    enrolment = home_enrolment_of(own_classroom(request, classroom_id), learner_id)
    if not (form := PasswordForm(request.POST)).is_valid():
        return _manage(request, enrolment, password_form=form)
    members.reset_password(enrolment.learner, form.cleaned_data["password"])
    return back_to_learner(enrolment, "password")


@teachers_only
@require_POST
def move(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    enrolment = enrolment_of(own_classroom(request, classroom_id), learner_id)
    if not (form := MoveForm(request.POST, request.user, enrolment.classroom)).is_valid():
        return _manage(request, enrolment, move_form=form)
    members.move_learner(enrolment, form.cleaned_data["classroom"])
    return redirect("desk:learners", classroom_id)


@teachers_only
@require_POST
def remove(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    members.remove_learner(enrolment_of(own_classroom(request, classroom_id), learner_id))
    return redirect("desk:learners", classroom_id)


@teachers_only
@require_POST
def take_back(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    members.enrol(
        classroom, get_object_or_404(classroom.departures, learner__pk=learner_id).learner
    )
    return redirect("desk:learners", classroom_id)


def back_to_learner(enrolment: Enrolment, changed: str) -> HttpResponse:
    whose = [enrolment.classroom_id, enrolment.learner_id]
    return redirect(reverse("desk:manage_learner", args=whose, query={"changed": changed}))


def _manage(request: SignedInRequest, enrolment: Enrolment, **faulty: object) -> HttpResponse:
    context = {
        "classroom": enrolment.classroom,
        "enrolment": enrolment,
        "learner": enrolment.learner,
        "name_form": NameForm(initial={"name": enrolment.learner.name}),
        "password_form": PasswordForm(),
        "move_form": MoveForm(None, request.user, enrolment.classroom),
    }
    return render(request, "desk/manage_learner.html", context | faulty)
