"""The class's unexplained mistakes, and the explanations that its teachers have approved."""

from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from generation.caption_jobs import start_suggesting, suggesting_jobs
from generation.models import captioning_of
from itembank.captions import change_caption
from itembank.editing import StaleEditError
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes.models import Classroom
from tutor.desk.captions import approved_captions, explain_mistake
from tutor.desk.forms.captions import CaptionForm, NewCaptionForm
from tutor.desk.lookups import numbers, own_classroom
from tutor.desk.mistakes import Banks, WrongAnswer, banks_of, unexplained
from tutor.desk.similar_mistakes import find_similar
from tutor.desk.views.paging import page_of
from tutor.practice.tallying import catch_up

_A_PAGE = 5
_STALE = (
    "Not saved: this item has changed, or the mistake has been explained meanwhile. "
    "Copy your words if you need them, and reload the page."
)


@teachers_only
def mistakes(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    is_counted, banks = catch_up(classroom), banks_of(classroom)
    page = _page(request, classroom, banks)
    find_similar(classroom, banks, list(page))
    context = {"classroom": classroom, "is_counted": is_counted}
    return render(request, "desk/captions/mistakes.html", context | {"page": page, "banks": banks})


@teachers_only
@require_POST
def suggest(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    """The page asks as it opens, so that it never waits for a captioner."""
    classroom = own_classroom(request, classroom_id)
    banks = banks_of(classroom)
    asked = {m.label: (m.item.version.pk, m.name) for m in _page(request, classroom, banks)}
    job = start_suggesting(classroom.own_bank_id, banks.practised, asked)
    return render(request, "desk/captions/_suggestions.html", {"classroom": classroom, "job": job})


@teachers_only
def suggestions(request: SignedInRequest, classroom_id: int, job_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    job = get_object_or_404(suggesting_jobs(classroom.own_bank_id), pk=job_id)
    return render(request, "desk/captions/_suggestions.html", {"classroom": classroom, "job": job})


@teachers_only
@require_POST
def approve(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    """The reply is only a verdict, so the page keeps whatever the teacher has written."""
    classroom, form = own_classroom(request, classroom_id), NewCaptionForm(request.POST)
    item = get_object_or_404(Item, pk=item_id, bank__in=banks_of(classroom).all)
    if not form.is_valid():
        return _verdict(request, problem=next(iter(form.errors.values()))[0])
    data, ticked = form.cleaned_data, numbers(request.POST.getlist("also"))
    try:
        count = explain_mistake(
            classroom, item, request.user, timezone.now(), ticked=ticked, **data
        )
    except StaleEditError:
        return _verdict(request, problem=_STALE)
    return _verdict(request, classroom=classroom, count=count, text=data["text"])


@teachers_only
def approved(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    context = {
        "classroom": classroom,
        "page": page_of(request, approved_captions(classroom), _A_PAGE),
        "captioning": captioning_of(classroom.own_bank_id),
    }
    with timezone.override(classroom.zone):
        return render(request, "desk/captions/approved.html", context)


@teachers_only
@require_POST
def change(request: SignedInRequest, classroom_id: int, caption_id: int) -> HttpResponse:
    classroom, form = own_classroom(request, classroom_id), CaptionForm(request.POST)
    caption = get_object_or_404(classroom.own_bank.captions, pk=caption_id)
    if "remove" in request.POST:
        change_caption(caption, "", kept=())
        return _verdict(request, is_removed=True)
    if not form.is_valid():
        return _verdict(request, problem=form.errors["text"][0])
    kept = numbers(request.POST.getlist("kept"))
    change_caption(caption, form.cleaned_data["text"], kept)
    return _verdict(request, is_removed=not kept)


def _page(request: SignedInRequest, classroom: Classroom, banks: Banks) -> Page[WrongAnswer]:
    return page_of(request, unexplained(classroom, banks), _A_PAGE)


def _verdict(request: SignedInRequest, **context: object) -> HttpResponse:
    return render(request, "desk/captions/_verdict.html", context)
