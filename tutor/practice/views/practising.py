"""Everyday practice."""

from random import Random
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from tutor.accounts.access import SignedInRequest, learners_only
from tutor.accounts.throttle import ThrottledRequest, ask_to_wait, throttled
from tutor.classes.members import classes_of
from tutor.practice import alerts, answering, guests
from tutor.practice.feedback import feedback_for
from tutor.practice.models import Report, Session, Showing
from tutor.practice.sessions import mistakes_in, practise
from tutor.practice.showings import Question, Sitting
from tutor.practice.topics import TOPICS
from tutor.practice.views.clock import local_today
from tutor.practice.views.screen import respond, tap_in

_random = Random()


@login_not_required
@require_POST
@throttled
def try_it(request: ThrottledRequest) -> HttpResponse:
    """Practise the starter bank with no account."""
    if not request.user.is_authenticated:
        request.throttle.new_account("guest")
        login(request, guest := guests.make_guest(timezone.now()))
        request.session.set_expiry(guest.kept_until)  # a guest has no other way back in
    return redirect("practice:starter" if getattr(request.user, "is_learner", False) else "home")


@learners_only
def card(
    request: SignedInRequest, classroom_id: int | None = None, assignment_id: int | None = None
) -> HttpResponse:
    classroom = assignment = None
    if classroom_id is not None:
        classroom = get_object_or_404(classes_of(request.user), pk=classroom_id)
        if assignment_id is not None:
            assignment = get_object_or_404(classroom.assignments, pk=assignment_id)
    elif classes_of(request.user).exists():  # what their teacher has rejected stays rejected
        return redirect("practice:home")
    elif request.user.is_guest and (refusal := _ration_guest(request)):
        return refusal
    topic = request.GET.get("topic", "")
    sitting, question = practise(
        request.user,
        classroom,
        timezone.now(),
        local_today(request, classroom),
        _random,
        topic=topic if topic in TOPICS and not assignment else "",
        assignment=assignment,
    )
    return respond(request, "practice/_next.html", _next_card(sitting, question))


@learners_only
@require_POST
def answer(request: SignedInRequest, showing_id: int) -> HttpResponse:
    try:
        result = answering.answer(request.user, tap_in(request, showing_id), _random)
    except answering.UnknownShowingError:
        raise Http404 from None
    except answering.UnknownOptionError:
        return HttpResponseBadRequest("That is not one of the options.")
    context = _next_card(result.sitting, result.next) | {
        "result": result,
        "again": _sitting_url(result.sitting),
    }
    return respond(request, "practice/_feedback.html", context)


@learners_only
@require_POST
def report(request: SignedInRequest, showing_id: int) -> HttpResponse:
    everyday = Showing.objects.exclude(session__purpose=Session.Purpose.STUDY)
    showing = get_object_or_404(everyday, pk=showing_id, learner=request.user)
    if (problem := request.POST.get("problem")) not in Report.Problem.values:
        return HttpResponseBadRequest("That is not one of the problems.")
    alerts.report(showing, str(problem), timezone.now())
    return HttpResponse(status=204)


def _ration_guest(request: SignedInRequest) -> HttpResponse | None:
    """A round begins only at `card` and has ten answers, so the tap need not count them."""
    guest, now = request.user, timezone.now()
    if guests.keep_longer(guest, now):
        request.session.set_expiry(guest.kept_until)
    if guests.is_full(guest):
        return render(request, "practice/guest_limit.html", status=403)
    if seconds := guests.seconds_to_next_round(guest, now):
        return ask_to_wait(request, "practice/guest_limit.html", seconds)
    return None


def _next_card(sitting: Sitting, question: Question | None) -> dict[str, Any]:
    """The context of the next question, or of the summary when there is none."""
    if question:
        action = reverse("practice:answer", args=[question.id])
        return {"sitting": sitting, "question": question, "action": action}
    mistakes = mistakes_in(sitting)
    right = sitting.answered - len(mistakes)
    return {
        "sitting": sitting,
        "mistakes": feedback_for({each.showing.version_id: each for each in mistakes}.values()),
        "missed_reading": any(each.showing.version.passage_copy_id for each in mistakes),
        "right": right,
        "again": _sitting_url(sitting),
    }


def _sitting_url(sitting: Sitting) -> str:
    query = {"topic": sitting.catalogue.topic} if sitting.catalogue.topic else None
    if sitting.assignment:
        return reverse("practice:assignment", args=[sitting.classroom, sitting.assignment])
    if sitting.classroom:
        return reverse("practice:class", args=[sitting.classroom], query=query)
    return reverse("practice:starter", query=query)
