from functools import partial

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tutor.accounts.devices import lasting_cookie
from tutor.accounts.models import User, fold_name
from tutor.accounts.throttle import ThrottledRequest, throttled
from tutor.classes.cards import holder_of
from tutor.classes.forms import CardForm, JoinForm, ReturnForm
from tutor.classes.joining import (
    NameTakenError,
    as_code,
    find_classroom,
    join_as_new,
    recognise,
    takes_learners,
)
from tutor.classes.members import enrol, set_first_language
from tutor.classes.models import Classroom

_CODE_DOOR = "class code"
_LEARNERS_PAGES = ("/practice/", "/study/")


@login_not_required
@throttled
def enter_code(request: ThrottledRequest) -> HttpResponse:
    code = request.GET.get("code", "")
    if code and (classroom := _find(request, code)):
        if "next" not in request.GET:
            return redirect("classes:join", classroom.code)
        query = {"next": request.GET["next"]}
        return redirect(reverse("classes:come_back", args=[classroom.code], query=query))
    return render(request, "classes/enter_code.html", {"code": code})


@login_not_required
@throttled
def join(request: ThrottledRequest, code: str) -> HttpResponse:
    classroom = _classroom_or_404(request, code)
    user = request.user if isinstance(request.user, User) and request.user.is_learner else None
    if not takes_learners(classroom) and not (user and user.enrolments.filter(classroom=classroom)):
        return redirect("classes:come_back", classroom.code)
    if user and not user.is_guest:
        if request.method != "POST":
            return render(request, "classes/join_signed_in.html", {"classroom": classroom})
        enrol(classroom, user)
        return redirect("practice:home")
    form = JoinForm(request.POST or None)
    if form.is_valid():
        request.throttle.new_account(_door(classroom))
        try:
            return _enter(request, classroom, join_as_new(classroom, user, **form.cleaned_data))
        except NameTakenError:
            form.add_error(
                "name",
                _(
                    "Somebody in this class has that name. If it is you, sign in. "
                    "If not, add your family name."
                ),
            )
    return render(request, "classes/join.html", {"classroom": classroom, "form": form})


@login_not_required
@throttled
def come_back(request: ThrottledRequest, code: str) -> HttpResponse:
    classroom = _classroom_or_404(request, code)
    form = ReturnForm(request.POST or None)
    if form.is_valid():
        name = fold_name(form.cleaned_data["name"])
        check = partial(recognise, classroom, **form.cleaned_data)
        if learner := request.throttle.password(_door(classroom), name, check):
            return _enter(request, classroom, learner)
        form.add_error(None, _("That name and password do not match."))
    context = {"classroom": classroom, "form": form, "takes_learners": takes_learners(classroom)}
    return render(request, "classes/come_back.html", context)


@login_not_required
@throttled
def card(request: ThrottledRequest, learner_id: int, secret: str) -> HttpResponse:
    """Opening the link signs nobody in: a camera or a chat app may fetch it for a preview."""
    find = partial(holder_of, learner_id, secret)
    enrolment = request.throttle.secret("card", f"{learner_id} {secret}", find)
    if enrolment is None:
        return render(request, "classes/card_ended.html", status=410)
    learner, form = enrolment.learner, CardForm(request.POST)
    if request.method == "POST" and form.is_valid():
        if not learner.first_language:
            set_first_language(learner, form.cleaned_data["first_language"])
        return _enter(request, enrolment.classroom, learner)
    return render(request, "classes/card.html", {"enrolment": enrolment, "form": form})


def _enter(request: ThrottledRequest, classroom: Classroom, learner: User) -> HttpResponse:
    """The device remembers the class, so that a sign-in that expires needs no code."""
    login(request, learner)
    request.throttle.device.remember(_CODE_DOOR, classroom.code)
    request.throttle.device.remember(_door(classroom), fold_name(learner.name))
    page = request.GET.get("next", "")
    is_ours = page.startswith(_LEARNERS_PAGES) and url_has_allowed_host_and_scheme(page, None)
    response = redirect(page if is_ours else "practice:home")
    response.set_cookie("clozewise_class", classroom.code, **lasting_cookie())
    return response


def _find(request: ThrottledRequest, code: str) -> Classroom | None:
    return request.throttle.secret(_CODE_DOOR, as_code(code), partial(find_classroom, code))


def _classroom_or_404(request: ThrottledRequest, code: str) -> Classroom:
    if classroom := _find(request, code):
        return classroom
    raise Http404


def _door(classroom: Classroom) -> str:
    return f"class {classroom.pk}"
