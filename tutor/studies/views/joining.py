"""Consent, by a participant and by a guardian, and the participant's own page."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tutor.accounts.access import SignedInRequest, signed_in
from tutor.accounts.addresses import public_url
from tutor.accounts.forms import USERNAME_DOOR
from tutor.accounts.models import User
from tutor.accounts.throttle import ThrottledRequest, throttled
from tutor.classes.members import set_first_language
from tutor.practice.views.clock import browsers_zone
from tutor.studies import enrolling
from tutor.studies.forms import ConsentForm, GuardianForm, LanguageConsentForm, NewcomerForm
from tutor.studies.models import Participant, Study
from tutor.studies.rating import first_unrated
from tutor.studies.schedule import timetable_of


def own_place(request: SignedInRequest, study_id: int) -> Participant:
    return get_object_or_404(
        request.user.participations.select_related("study"), study__pk=study_id
    )


@login_not_required
@throttled
def enrol(request: ThrottledRequest, token: str) -> HttpResponse:
    study = get_object_or_404(Study, token=token)
    user = request.user if isinstance(request.user, User) else None
    if user and study.participants.filter(user=user).exists():
        return redirect("studies:study", study.pk)
    form = _consent_form(user)(request.POST or None) if study.admits(user) else None
    if form and form.is_valid():
        zone = str(browsers_zone(request) or "UTC")
        try:
            enrolling.enrol(study, _account(request, user, form), zone, timezone.now())
        except enrolling.ClosedStudyError:
            return redirect(request.path)
        except enrolling.MetTooManyError:
            form.add_error(None, _("You cannot take part: you know too many of its questions."))
        except enrolling.ReservedElsewhereError:
            form.add_error(None, _("You are in a study with the same questions. Finish it first."))
        except IntegrityError:  # by a second click, or by somebody else just now
            form.add_error(None, _("That username is taken."))
        else:
            return redirect("studies:study", study.pk)
    return render(request, "studies/enrol.html", {"study": study, "form": form})


@login_not_required
@never_cache
def guardian(request: HttpRequest, token: str) -> HttpResponse:
    participant = get_object_or_404(Participant, guardians_token=token, study__needs_guardian=True)
    form = GuardianForm(request.POST or None)
    if "withdraw" in request.POST:
        enrolling.withdraw(participant, timezone.now())
    elif form.is_valid():
        enrolling.record_guardian(participant, form.cleaned_data["name"], timezone.now())
    else:
        context = {"participant": participant, "study": participant.study, "form": form}
        return render(request, "studies/guardian.html", context)
    return redirect(request.path)


@signed_in
def study(request: SignedInRequest, study_id: int) -> HttpResponse:
    participant = own_place(request, study_id)
    for_guardian = reverse("studies:guardian", args=[participant.guardians_token])
    context = {
        "participant": participant,
        "study": participant.study,
        "appointments": timetable_of(participant, timezone.now()),
        "today": participant.day_of(timezone.now()),
        "unrated": participant.study.is_rating and first_unrated(participant),
        "guardians_link": public_url(request, for_guardian),
    }
    return render(request, "studies/study.html", context)


@signed_in
@require_POST
def withdraw(request: SignedInRequest, study_id: int) -> HttpResponse:
    enrolling.withdraw(own_place(request, study_id), timezone.now())
    return redirect("studies:study", study_id)


def _consent_form(user: User | None) -> type[ConsentForm]:
    if not user or user.is_guest:
        return NewcomerForm
    return LanguageConsentForm if user.is_learner and not user.first_language else ConsentForm


def _account(request: ThrottledRequest, user: User | None, form: ConsentForm) -> User:
    details = {name: text for name, text in form.cleaned_data.items() if name != "consents"}
    if not user or user.is_guest:
        request.throttle.new_account("study")
        login(request, user := enrolling.sign_up(user, **details))
        request.throttle.device.remember(USERNAME_DOOR, user.username)
    elif details:
        set_first_language(user, details["first_language"])
    return user
