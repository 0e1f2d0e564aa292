"""Results. The statistics are imported on first use, so that learners' processes stay small."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.text import slugify

from tutor.accounts.access import SignedInRequest, researchers_only
from tutor.research.cohorts import ClassCohort, Cohort, StudyCohort, classes_shared_with
from tutor.research.downloads import csv_download
from tutor.research.forms.filters import DatesForm, SimulatedForm
from tutor.research.views.studies import own_study

if TYPE_CHECKING:
    from tutor.research.results.tables import Table

_ITEMS_SHOWN = 40


@researchers_only
def of_study(request: SignedInRequest, study_id: int, table: str = "") -> HttpResponseBase:
    from tutor.research.results.report import study_results

    study, form = own_study(request, study_id), SimulatedForm(request.GET)
    form.full_clean()
    cohort = StudyCohort(form.filters, study)
    tables = []
    if _is_within_limit(cohort, form, "Export them."):
        tables = study_results(cohort, timezone.now(), _most_items(table))
    if table:
        return _download(tables, table, study.title)
    context = {"study": study, "cohort": cohort, "form": form, "tables": tables}
    return render(request, "research/study_results.html", context)


@researchers_only
def of_class(request: SignedInRequest, classroom_id: int, table: str = "") -> HttpResponseBase:
    from tutor.research.results.report import class_results

    classroom = get_object_or_404(classes_shared_with(request.user), pk=classroom_id)
    form, tables = DatesForm(request.GET), []
    cohort = ClassCohort(form.filters, classroom) if form.is_valid() else None
    if cohort and _is_within_limit(cohort, form, "Narrow the dates, or export them."):
        tables = class_results(cohort, request.user, _most_items(table))
    if table:
        return _download(tables, table, classroom.name)
    context = {"classroom": classroom, "cohort": cohort, "form": form, "tables": tables}
    return render(request, "research/class_results.html", context)


def _is_within_limit(cohort: Cohort, form: SimulatedForm, advice: str) -> bool:
    """If not, the form says so."""
    most = settings.LIMITS.analysed_answers
    if is_over := cohort.answers().order_by()[most:].exists():
        form.add_error(None, f"That is over {most:,} answers. {advice}")
    return not is_over


def _most_items(table: str) -> int | None:
    return None if table == "items" else _ITEMS_SHOWN


def _download(tables: list[Table], name: str, subject: str) -> HttpResponseBase:
    for table in tables:
        if slugify(table.name) == name:
            return csv_download(table.csv(), subject, name)
    raise Http404
