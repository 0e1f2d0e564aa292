"""The researcher's home, and their studies."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.db.models import Avg, Count, F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from tutor.accounts.access import SignedInRequest, researchers_only
from tutor.accounts.addresses import is_loopback, public_url, qr_picture
from tutor.research.cohorts import Filters, StudyCohort, classes_shared_with
from tutor.research.forms.protocols import FORMS
from tutor.studies import lifecycle
from tutor.studies.models import Study
from tutor.studies.schedule import timetables

_ROWS_A_PAGE = 50
_CONTROLS: dict[str, Callable[[Study], None]] = {
    "close": lambda study: lifecycle.set_open(study, False),
    "open": lambda study: lifecycle.set_open(study, True),
    "end": lambda study: lifecycle.end(study, timezone.now()),
}


def own_study(request: SignedInRequest, study_id: int) -> Study:
    return get_object_or_404(request.user.studies, pk=study_id)


@researchers_only
def home(request: SignedInRequest) -> HttpResponse:
    context = {
        "studies": request.user.studies.order_by("-pk"),
        "classrooms": classes_shared_with(request.user).order_by("name"),
        "protocols": [(form.kind, form.summary) for form in FORMS.values()],
    }
    return render(request, "research/home.html", context)


@researchers_only
def new(request: SignedInRequest, kind: str) -> HttpResponse:
    form = FORMS[kind](request.user, request.POST or None)
    if form.is_valid():
        return redirect("research:study", lifecycle.set_up(form.study, form.places).pk)
    return render(request, "research/new_study.html", {"form": form})


@researchers_only
def study(request: SignedInRequest, study_id: int) -> HttpResponse:
    found = own_study(request, study_id)
    staying = StudyCohort(Filters(with_simulated=True), found).participants()
    ids = staying.order_by("number").values_list("pk", flat=True)
    page = Paginator(ids, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    listed = found.participants.filter(pk__in=list(page))
    described = listed.annotate(rated=Count("ratings"), origin=F("user__origin"))
    left, link = found.participants.exclude(withdrawn_at=None).count(), _link(request, found)
    context = {
        "study": found,
        "link": link,
        "is_loopback": is_loopback(link),
        "page": page,
        "participants": timetables(described, timezone.now()),
        "left": left,
        "waiting": found.participants.count() - left - page.paginator.count,
    }
    return render(request, "research/study.html", context)


@researchers_only
def items(request: SignedInRequest, study_id: int) -> HttpResponse:
    found = own_study(request, study_id)
    in_order = found.items.select_related("version").order_by("family", "part")
    groups = found.items.exclude(group=None).values("group").order_by("group")
    context = {
        "study": found,
        "page": Paginator(in_order, 60).get_page(request.GET.get("page")),
        "groups": groups.annotate(size=Count("pk"), logits=Avg("difficulty"), mean=Avg("grade")),
    }
    return render(request, "research/items.html", context)


@researchers_only
@require_POST
def control(request: SignedInRequest, study_id: int, action: str) -> HttpResponse:
    _CONTROLS[action](own_study(request, study_id))
    return redirect("research:study", study_id)


@researchers_only
@require_POST
def discard(request: SignedInRequest, study_id: int) -> HttpResponse:
    is_gone = lifecycle.discard(own_study(request, study_id))
    return redirect("research:home") if is_gone else redirect("research:study", study_id)


@researchers_only
def qr_code(request: SignedInRequest, study_id: int) -> HttpResponse:
    return qr_picture(_link(request, own_study(request, study_id)))


def _link(request: SignedInRequest, study: Study) -> str:
    return public_url(request, reverse("studies:enrol", args=[study.token]))
