"""What to teach tomorrow: the class's results, and each learner's."""

from datetime import date

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone

from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes.members import members_of
from tutor.classes.models import Assignment, Classroom
from tutor.desk.lookups import learner_of, own_classroom
from tutor.desk.results import figure_exports, figures
from tutor.desk.results.answer_exports import answers_csv, retention_csv
from tutor.desk.results.charts import confusion_grid, retention_chart
from tutor.desk.results.completion import completions
from tutor.desk.results.lately import LATEST_ANSWERS, missed_lately
from tutor.desk.views.paging import page_of
from tutor.practice.assignments import standings_of
from tutor.practice.tallies import ALL_TIME, WEEK, lately
from tutor.practice.tallying import catch_up
from tutor.research.downloads import csv_download

_LEARNERS_A_PAGE, _NAMES_SHOWN = 30, 12
_CLASS_ASSIGNMENTS, _LEARNERS_ASSIGNMENTS = 4, 8


@teachers_only
def results(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    is_counted, members = catch_up(classroom), members_of(classroom)
    weeks, learners = figures.weeks_of(classroom), figures.learner_results(classroom, members)
    has_lately = bool(weeks) and weeks[-1].monday >= lately(classroom.today)
    period = "lately" if has_lately and request.GET.get("period") != "all" else "all"
    since = _since(classroom, period)
    stuck = sorted((each for each in learners if each.is_stuck), key=lambda e: e.latest.right)
    context = {
        "classroom": classroom,
        "is_counted": is_counted,
        "page": page_of(request, learners, _LEARNERS_A_PAGE),
        "stuck": stuck[:_NAMES_SHOWN],
        "more_stuck": len(stuck[_NAMES_SHOWN:]),
        "not_begun": sum(not each.rate.total for each in learners),
        "completions": completions(
            classroom, _due_about_now(classroom), [each.id for each in members]
        ),
        "has_lately": has_lately,
        "period": period,
        "missed": figures.most_missed(classroom, since),
        "grid": confusion_grid(figures.confusions(classroom, since)),
        "rates": figures.in_all(weeks),
        "chart": retention_chart(weeks),
    }
    with timezone.override(classroom.zone):
        return render(request, "desk/results.html", context)


@teachers_only
def learner(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    place, is_counted = learner_of(classroom, learner_id), catch_up(classroom)
    weeks = figures.weeks_of(classroom, learner_id)
    latest = list(classroom.assignments.order_by("-due_on", "-pk")[:_LEARNERS_ASSIGNMENTS])
    context = {
        "classroom": classroom,
        "is_counted": is_counted,
        "place": place,
        "standings": standings_of(learner_id, latest),
        "missed": missed_lately(classroom, learner_id),
        "latest_answers": LATEST_ANSWERS,
        "rates": figures.in_all(weeks),
        "chart": retention_chart(weeks),
    }
    return render(request, "desk/learner.html", context)


@teachers_only
def export(request: SignedInRequest, classroom_id: int, table: str) -> StreamingHttpResponse:
    classroom = own_classroom(request, classroom_id)
    catch_up(classroom)
    since = _since(classroom, request.GET.get("period", "all"))
    tables = {
        "answers": lambda: answers_csv(classroom),
        "retention": lambda: retention_csv(classroom),
        "weeks": lambda: figure_exports.weeks_csv(figures.weeks_of(classroom)),
        "missed": lambda: figure_exports.missed_csv(figures.most_missed(classroom, since)),
        "confusions": lambda: figure_exports.confusions_csv(figures.confusions(classroom, since)),
        "learners": lambda: figure_exports.learners_csv(
            figures.learner_results(classroom, members_of(classroom)), classroom.zone
        ),
    }
    return csv_download(tables[table](), classroom.name, table)


@teachers_only
def export_learner(
    request: SignedInRequest, classroom_id: int, learner_id: int, table: str
) -> StreamingHttpResponse:
    classroom = own_classroom(request, classroom_id)
    name = learner_of(classroom, learner_id).learner.name
    catch_up(classroom)
    if table == "weeks":
        chunks = figure_exports.weeks_csv(figures.weeks_of(classroom, learner_id))
    else:
        chunks = figure_exports.missed_csv(missed_lately(classroom, learner_id))
    return csv_download(chunks, name, table)


def _due_about_now(classroom: Classroom) -> list[Assignment]:
    today = classroom.today
    current = classroom.assignments.filter(due_on__gte=today - WEEK).order_by("pk")
    nearest = sorted(current, key=lambda each: abs(each.due_on - today))[:_CLASS_ASSIGNMENTS]
    return sorted(nearest, key=lambda each: each.due_on)


def _since(classroom: Classroom, period: str) -> date:
    return lately(classroom.today) if period == "lately" else ALL_TIME
