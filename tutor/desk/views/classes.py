from io import BytesIO

import segno
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from generation.downloads import unfinished_download
from generation.passages import set_word_list
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes.classrooms import save_classroom, uses_starter
from tutor.classes.models import Classroom
from tutor.desk.addresses import is_loopback, public_url
from tutor.desk.forms.classes import ClassroomForm, SettingsForm
from tutor.desk.lookups import own_classroom


@teachers_only
def overview(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    passages = classroom.own_bank.passages.select_related("job").defer("text")
    join_url, is_lead = _join_url(request, classroom), Q(items__is_reserve=False)
    context = {
        "classroom": classroom,
        "passages": passages.order_by("-pk").annotate(
            drafts=Count("items", filter=Q(items__status=Item.Status.DRAFT) & is_lead),
            approved=Count("items", filter=Q(items__status=Item.Status.APPROVED) & is_lead),
        ),
        "join_url": join_url,
        "is_loopback": is_loopback(join_url),
        "size": classroom.enrolments.count(),
        "uses_starter": uses_starter(classroom),
        "download": unfinished_download(),
    }
    return render(request, "desk/class.html", context)


@teachers_only
def class_form(request: SignedInRequest, classroom_id: int | None = None) -> HttpResponse:
    classroom = own_classroom(request, classroom_id) if classroom_id else None
    initial = {"uses_starter": uses_starter(classroom)} if classroom else {}
    form_class = SettingsForm if classroom else ClassroomForm
    form = form_class(
        request.POST or None, request.FILES or None, instance=classroom, initial=initial
    )
    if form.is_valid():
        save_classroom(form.instance, request.user, uses_starter=form.cleaned_data["uses_starter"])
        if (word_list := form.cleaned_data.get("word_list")) or "forget_list" in request.POST:
            set_word_list(form.instance.own_bank, word_list)
        return redirect("desk:class", form.instance.pk)
    template = "desk/class_settings.html" if classroom else "desk/class_new.html"
    return render(request, template, {"classroom": classroom, "form": form})


@teachers_only
def poster(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    context = {"classroom": classroom, "site": public_url(request, "/")}
    return render(request, "desk/poster.html", context)


@teachers_only
def qr_code(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    picture = BytesIO()
    code = segno.make_qr(_join_url(request, own_classroom(request, classroom_id)))
    code.save(picture, kind="svg", omitsize=True, light="white")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _join_url(request: SignedInRequest, classroom: Classroom) -> str:
    return public_url(request, reverse("classes:join", args=[classroom.code]))
