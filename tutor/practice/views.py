from random import Random
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from itembank.explanations import explanation_for
from tutor.accounts.access import SignedInRequest, learners_only
from tutor.accounts.models import User
from tutor.accounts.zones import zone_names
from tutor.classes.models import Classroom
from tutor.practice.answering import record_answer
from tutor.practice.forms import AnswerForm
from tutor.practice.models import Answer, Session, Showing
from tutor.practice.sessions import answers_in, current_showing, start_session


@learners_only
def home(request: SignedInRequest) -> HttpResponse:
    answers = Answer.objects.filter(showing__learner=request.user)
    context = {
        "classrooms": Classroom.objects.filter(enrolments__learner=request.user).order_by("name"),
        "answered": answers.count(),
        "right": answers.filter(is_correct=True).count(),
    }
    return render(request, "practice/home.html", context)


@login_not_required
@require_POST
def try_it(request: HttpRequest) -> HttpResponse:
    """Practise the starter bank with no account."""
    learner = request.user
    if not isinstance(learner, User):
        learner = User(name="Guest", origin=User.Origin.GUEST)
        learner.set_unusable_password()
        learner.save()
        login(request, learner)
    if not learner.is_learner:
        return redirect("home")
    return redirect("practice:session", start_session(learner, None, timezone.now()).pk)


@learners_only
@require_POST
def start(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = get_object_or_404(Classroom, pk=classroom_id, enrolments__learner=request.user)
    return redirect("practice:session", start_session(request.user, classroom, timezone.now()).pk)


@learners_only
def session(request: SignedInRequest, session_id: int) -> HttpResponse:
    sitting = get_object_or_404(
        Session.objects.select_related("classroom"), pk=session_id, learner=request.user
    )
    now = timezone.now()
    today = now.astimezone(_zone(request, sitting)).date()
    if showing := current_showing(sitting, now, today, Random()):
        return _card(request, "practice/_question.html", sitting, {"showing": showing})
    return _card(request, "practice/_summary.html", sitting, {})


@learners_only
@require_POST
def answer(request: SignedInRequest, showing_id: int) -> HttpResponse:
    showings = Showing.objects.select_related(
        "learner", "session__classroom", "version__item", "version__usage"
    )
    showing = get_object_or_404(showings, pk=showing_id, learner=request.user)
    form = AnswerForm(showing, request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("That is not one of the options.")
    stored = record_answer(
        showing,
        form.cleaned_data["choice"],
        now=timezone.now(),
        zone=_zone(request, showing.session),
        latency_ms=form.cleaned_data["latency_ms"],
    )
    context = {
        "showing": showing,
        "answer": stored,
        "explanation": explanation_for(showing.version, stored.text),
    }
    return _card(request, "practice/_feedback.html", showing.session, context)


def _card(
    request: HttpRequest, template: str, sitting: Session, context: dict[str, Any]
) -> HttpResponse:
    """htmx gets just the card, and a browser gets the page around it."""
    answers = answers_in(sitting)
    context |= {
        "card": template,
        "session": sitting,
        "answers": answers,
        "mistakes": {a.showing.version_id: a for a in answers if not a.is_correct}.values(),
        "right": sum(each.is_correct for each in answers),
    }
    is_htmx = "HX-Request" in request.headers
    return render(request, template if is_htmx else "practice/session.html", context)


def _zone(request: HttpRequest, sitting: Session) -> ZoneInfo:
    """The browser's time zone, else the class's."""
    name = unquote(request.COOKIES.get("zone", ""))
    if name in zone_names():
        return ZoneInfo(name)
    return sitting.classroom.zone if sitting.classroom else ZoneInfo("UTC")
