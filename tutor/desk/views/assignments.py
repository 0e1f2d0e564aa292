from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes import assigning
from tutor.classes.members import Member, members_of
from tutor.classes.models import Assignment
from tutor.desk.forms.assignments import ChangeAssignmentForm, NewAssignmentForm
from tutor.desk.lookups import assignment_of, own_classroom
from tutor.desk.results.completion import Completion, completions, standings
from tutor.desk.results.figure_exports import standings_csv
from tutor.desk.views.paging import page_of
from tutor.practice.assignments import Standing
from tutor.practice.tallying import catch_up
from tutor.research.downloads import csv_download

_ASSIGNMENTS_A_PAGE, _LEARNERS_A_PAGE = 15, 40


@teachers_only
def assignments(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    is_counted = catch_up(classroom)
    latest_first = classroom.assignments.order_by("-due_on", "-pk")
    page = page_of(request, latest_first, _ASSIGNMENTS_A_PAGE)
    learners = list(classroom.enrolments.values_list("learner", flat=True))
    context = {
        "classroom": classroom,
        "is_counted": is_counted,
        "page": page,
        "completions": completions(classroom, list(page), learners),
    }
    return render(request, "desk/assignments.html", context)


@teachers_only
def new(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    form = NewAssignmentForm(
        request.POST or None, request.user, classroom, text=request.GET.get("text", "")
    )
    if form.is_valid():
        try:
            made = assigning.assign(**form.cleaned_data)
        except assigning.NothingToAssignError as error:
            form.add_error(None, str(error))
        else:
            shown = next((each for each in made if each.classroom == classroom), made[0])
            query = {"assigned": len(made)}
            return redirect(reverse("desk:assignments", args=[shown.classroom_id], query=query))
    return render(request, "desk/assignment_new.html", {"classroom": classroom, "form": form})


@teachers_only
def assignment(request: SignedInRequest, classroom_id: int, assignment_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    found, is_counted = assignment_of(classroom, assignment_id), catch_up(classroom)
    form = ChangeAssignmentForm(request.POST or None, found)
    if form.is_valid():
        try:
            assigning.change_assignment(found, **form.cleaned_data)
            return redirect("desk:assignment", classroom_id, assignment_id)
        except assigning.NothingToAssignError as error:
            found.refresh_from_db()
            form.add_error(None, str(error))
    completion, rows = _progress(found)
    context = {
        "classroom": classroom,
        "is_counted": is_counted,
        "assignment": found,
        "completion": completion,
        "page": page_of(request, rows, _LEARNERS_A_PAGE),
        "form": form,
    }
    return render(request, "desk/assignment.html", context)


@teachers_only
def export(
    request: SignedInRequest, classroom_id: int, assignment_id: int
) -> StreamingHttpResponse:
    found = assignment_of(own_classroom(request, classroom_id), assignment_id)
    catch_up(found.classroom)
    return csv_download(standings_csv(_progress(found)[1]), found.title, "assignment")


@teachers_only
@require_POST
def withdraw(request: SignedInRequest, classroom_id: int, assignment_id: int) -> HttpResponse:
    assigning.withdraw(assignment_of(own_classroom(request, classroom_id), assignment_id))
    return redirect("desk:assignments", classroom_id)


def _progress(found: Assignment) -> tuple[Completion, list[tuple[Member, Standing]]]:
    members = members_of(found.classroom)
    (completion,) = completions(found.classroom, [found], [each.id for each in members])
    return completion, standings(completion, members)
