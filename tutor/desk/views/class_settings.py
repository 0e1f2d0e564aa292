"""Make a class, and change its settings, its code, its teachers and who it is shared with."""

from collections.abc import Callable

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from generation.passages import set_word_list
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes import classrooms
from tutor.classes.classrooms import save_classroom, uses_grimm, uses_starter
from tutor.classes.models import Classroom
from tutor.desk.forms.classes import ClassroomForm, SettingsForm
from tutor.desk.forms.sharing import ShareForm
from tutor.desk.forms.staff import CoTeacherForm
from tutor.desk.lookups import own_classroom
from tutor.research import sharing

_CONTROLS: dict[str, Callable[[Classroom], None]] = {
    "close": lambda classroom: classrooms.set_open(classroom, False),
    "open": lambda classroom: classrooms.set_open(classroom, True),
    "renew": classrooms.renew_code,
    "archive": lambda classroom: classrooms.set_archived(classroom, True),
    "restore": lambda classroom: classrooms.set_archived(classroom, False),
}


@teachers_only
def class_form(request: SignedInRequest, classroom_id: int | None = None) -> HttpResponse:
    classroom = own_classroom(request, classroom_id) if classroom_id else None
    initial = _banks_used(classroom) if classroom else {}
    form_class = SettingsForm if classroom else ClassroomForm
    form = form_class(
        request.POST or None, request.FILES or None, instance=classroom, initial=initial
    )
    if form.is_valid():
        used = {name: form.cleaned_data.get(name, False) for name in ("uses_starter", "uses_grimm")}
        save_classroom(form.instance, request.user, **used)
        if (word_list := form.cleaned_data.get("word_list")) or "forget_list" in request.POST:
            set_word_list(form.instance.own_bank, word_list)
        return redirect("desk:class", form.instance.pk)
    if classroom:
        return _settings_page(request, classroom, form=form)
    return render(request, "desk/class_new.html", {"form": form})


@teachers_only
@require_POST
def control(request: SignedInRequest, classroom_id: int, action: str) -> HttpResponse:
    _CONTROLS[action](own_classroom(request, classroom_id))
    return redirect("desk:class_settings", classroom_id)


@teachers_only
@require_POST
def add_teacher(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom, teacher_form = own_classroom(request, classroom_id), CoTeacherForm(request.POST)
    if teacher_form.is_valid():
        classrooms.add_teacher(classroom, teacher_form.cleaned_data["username"])
        return redirect("desk:class_settings", classroom_id)
    return _settings_page(request, classroom, teacher_form=teacher_form)


@teachers_only
@require_POST
def remove_teacher(request: SignedInRequest, classroom_id: int, teacher_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    teacher = get_object_or_404(classroom.teachers, pk=teacher_id)
    try:
        classrooms.remove_teacher(classroom, teacher)
    except classrooms.LastTeacherError:
        return HttpResponseBadRequest("A class needs a teacher. Archive it instead.")
    if teacher == request.user:
        return redirect("desk:home")
    return redirect("desk:class_settings", classroom_id)


@teachers_only
@require_POST
def share(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    share_form = ShareForm(classroom, request.POST)
    if share_form.is_valid():
        sharing.share(classroom, share_form.cleaned_data["researcher"], request.user)
        return redirect("desk:class_settings", classroom_id)
    return _settings_page(request, classroom, share_form=share_form)


@teachers_only
@require_POST
def stop_sharing(request: SignedInRequest, classroom_id: int, researcher_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    shared = get_object_or_404(classroom.shares, researcher__pk=researcher_id)
    sharing.stop_sharing(classroom, shared.researcher)
    return redirect("desk:class_settings", classroom_id)


def _settings_page(request: SignedInRequest, classroom: Classroom, **sent: object) -> HttpResponse:
    context = {
        "classroom": classroom,
        "form": SettingsForm(instance=classroom, initial=_banks_used(classroom)),
        "teacher_form": CoTeacherForm(),
        "share_form": ShareForm(classroom),
        "shares": classroom.shares.select_related("researcher").order_by("pk"),
    }
    return render(request, "desk/class_settings.html", context | sent)


def _banks_used(classroom: Classroom) -> dict[str, bool]:
    return {"uses_starter": uses_starter(classroom), "uses_grimm": uses_grimm(classroom)}
