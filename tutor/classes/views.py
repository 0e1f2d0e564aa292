from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tutor.accounts.models import User
from tutor.classes.forms import JoinForm, ReturnForm
from tutor.classes.joining import NameTakenError, enrol, find_classroom, join_as_new, recognise
from tutor.classes.models import Classroom


@login_not_required
def enter_code(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("code", "")
    if classroom := find_classroom(code):
        page = "classes:come_back" if "returning" in request.GET else "classes:join"
        return redirect(page, classroom.code)
    return render(request, "classes/enter_code.html", {"code": code})


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _classroom_or_404(code)
    if isinstance(request.user, User) and request.user.is_learner and not request.user.is_guest:
        if request.method != "POST":
            return render(request, "classes/join_signed_in.html", {"classroom": classroom})
        enrol(classroom, request.user)
        return redirect("practice:home")
    form = JoinForm(request.POST or None)
    if form.is_valid():
        try:
            login(request, join_as_new(classroom, **form.cleaned_data))
            return redirect("practice:home")
        except NameTakenError:
            form.add_error(
                "name",
                "Somebody in this class has that name. If it is you, sign in. "
                "If not, add your family name.",
            )
    return render(request, "classes/join.html", {"classroom": classroom, "form": form})


@login_not_required
def come_back(request: HttpRequest, code: str) -> HttpResponse:
    classroom = _classroom_or_404(code)
    form = ReturnForm(request.POST or None)
    if form.is_valid():
        if learner := recognise(classroom, **form.cleaned_data):
            login(request, learner)
            return redirect("practice:home")
        form.add_error(None, "That name and password do not match.")
    return render(request, "classes/come_back.html", {"classroom": classroom, "form": form})


def _classroom_or_404(code: str) -> Classroom:
    if classroom := find_classroom(code):
        return classroom
    raise Http404
