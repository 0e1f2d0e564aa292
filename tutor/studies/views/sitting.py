"""A study's session, on the practice screen. It never says why a question was asked."""

from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from tutor.accounts.access import SignedInRequest, learners_only
from tutor.practice.answering import UnknownOptionError, UnknownShowingError
from tutor.practice.feedback import feedback_for
from tutor.practice.models import Answer, Session, Showing
from tutor.practice.showings import Question, as_question
from tutor.practice.views.screen import respond, tap_in
from tutor.studies import sitting
from tutor.studies.views.joining import own_place


@learners_only
def card(request: SignedInRequest, study_id: int) -> HttpResponse:
    if not (found := sitting.take_up(own_place(request, study_id), timezone.now())):
        return redirect("studies:study", study_id)
    return respond(request, "practice/_next.html", _next(study_id, *found))


@learners_only
@require_POST
def answer(request: SignedInRequest, study_id: int, showing_id: int) -> HttpResponse:
    participant = own_place(request, study_id)
    try:
        stored, session, next_ = sitting.answer(participant, tap_in(request, showing_id))
    except UnknownShowingError:
        raise Http404 from None
    except UnknownOptionError:
        return HttpResponseBadRequest("That is not one of the options.")
    context = _next(study_id, session, next_)
    if participant.study.gives_feedback:
        return respond(request, "practice/_feedback.html", context | {"result": _result(stored)})
    return respond(request, "studies/_saved.html", context | {"asked": _question(stored.showing)})


def _next(study_id: int, session: Session, showing: Showing | None) -> dict[str, Any]:
    return {
        "sitting": session,
        "question": showing and _question(showing),
        "action": showing and reverse("studies:answer", args=[study_id, showing.pk]),
        "again": reverse("studies:session", args=[study_id]),
        "home": reverse("studies:study", args=[study_id]),
        "summary": "studies/_finished.html",
    }


def _question(showing: Showing) -> Question:
    version = showing.version
    question = as_question(showing.pk, version.question, "", showing.options)
    passage = version.excerpt and version.excerpt.unmarked
    return question._replace(passage=passage, starts_passage=bool(passage))


def _result(answer: Answer) -> dict[str, Any]:
    version = answer.showing.version
    ((_, feedback),) = feedback_for([answer])
    return {
        "question": _question(answer.showing),
        "content": version.question,
        "is_correct": answer.is_correct,
        "feedback": feedback,
        "credit": version.item.credit,
        "excerpt": version.excerpt,
    }
