"""Take a class's items away, as a file or on paper."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from itembank.content import Kind
from itembank.exchange.questions import ExchangeError
from itembank.exporting import as_questions
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.forms.exchange import ExportForm
from tutor.desk.lookups import own_classroom
from tutor.desk.views.paging import page_of
from tutor.desk.worksheets import worksheet_parts

_ON_A_WORKSHEET = 50


@teachers_only
def export_page(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    return _export_page(request, ExportForm(own_classroom(request, classroom_id), request.GET))


@teachers_only
def export_summary(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    """Apart from the page, because it reads every item where a format may leave something out."""
    form = ExportForm(own_classroom(request, classroom_id), request.GET)
    context: dict[str, Any] = {"classroom": form.classroom}
    if form.is_valid():
        format_, items = form.cleaned_data["format"], form.cleaned_data["selection"].items
        at_risk = items if format_.losses else items.filter(kind=Kind.TYPED)
        left_out = format_.left_out(as_questions(at_risk))
        context |= {"format": format_, "count": items.count(), "left_out": left_out}
    return render(request, "desk/exchange/_summary.html", context)


@teachers_only
def download(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    form = ExportForm(own_classroom(request, classroom_id), request.GET)
    if not form.is_valid():
        return _export_page(request, form)
    format_, selection = form.cleaned_data["format"], form.cleaned_data["selection"]
    try:
        data = format_.write(selection.title, as_questions(selection.items))
    except ExchangeError as error:
        form.add_error(None, str(error))
        return _export_page(request, form)
    name = (slugify(selection.title, allow_unicode=True) or "items") + format_.suffix
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, format_.media_type, headers=headers)


@teachers_only
def worksheet(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    form = ExportForm(own_classroom(request, classroom_id), request.GET)
    if not form.is_valid():
        return _export_page(request, form)
    selection = form.cleaned_data["selection"]
    ids = selection.items.values_list("pk", flat=True)
    page = page_of(request, ids, _ON_A_WORKSHEET)
    if not page.paginator.count:
        form.add_error(None, "There are no approved items to print.")
        return _export_page(request, form)
    questions = as_questions(Item.objects.filter(pk__in=list(page)).order_by("pk"))
    context = {
        "classroom": form.classroom,
        "title": selection.title,
        "page": page,
        "has_typed": any(each.typing for each in questions),
        "parts": worksheet_parts(questions),
    }
    return render(request, "desk/exchange/worksheet.html", context)


def _export_page(request: SignedInRequest, form: ExportForm) -> HttpResponse:
    context = {"classroom": form.classroom, "form": form}
    return render(request, "desk/exchange/export.html", context)
