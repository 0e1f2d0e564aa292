"""A class's first page, and the link by which learners join it."""

from collections import Counter

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from generation.downloads import unfinished_download
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.accounts.addresses import is_loopback, public_url, qr_picture
from tutor.classes.classrooms import uses_starter
from tutor.classes.models import Classroom
from tutor.desk.lookups import own_classroom
from tutor.desk.views.paging import page_of

_TEXTS_A_PAGE = 20


@teachers_only
def overview(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    passages = classroom.own_bank.passages.select_related("job").defer("text").order_by("-pk")
    page = page_of(request, passages, _TEXTS_A_PAGE)
    leads = Item.objects.filter(passage__in=[each.pk for each in page], is_reserve=False)
    tallies = leads.values_list("passage", "status").annotate(Count("pk"))
    counts = Counter({(passage, status): count for passage, status, count in tallies})
    join_url = _join_url(request, classroom)
    context = {
        "classroom": classroom,
        "page": page,
        "passages": [
            (each, counts[each.pk, Item.Status.DRAFT], counts[each.pk, Item.Status.APPROVED])
            for each in page
        ],
        "join_url": join_url,
        "is_loopback": is_loopback(join_url),
        "size": classroom.enrolments.count(),
        "uses_starter": uses_starter(classroom),
        "download": unfinished_download(),
    }
    return render(request, "desk/class.html", context)


@teachers_only
def poster(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    context = {"classroom": classroom, "site": public_url(request, "/")}
    return render(request, "desk/poster.html", context)


@teachers_only
def qr_code(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    return qr_picture(_join_url(request, own_classroom(request, classroom_id)))


def _join_url(request: SignedInRequest, classroom: Classroom) -> str:
    return public_url(request, reverse("classes:join", args=[classroom.code]))
