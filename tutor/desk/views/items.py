from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from itembank.editing import StaleEditError, edit_item, revised, set_status
from itembank.models import Item
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.classes.models import Classroom
from tutor.desk.forms.items import ItemForm, StatusForm
from tutor.desk.lookups import item_of, own_classroom
from tutor.desk.results import reported_items

_REVIEWED = (Item.Status.DRAFT, Item.Status.APPROVED, Item.Status.REJECTED)
_STALE = "This item was changed in another window. Check it as it is now."


def item_list(request: SignedInRequest, items: QuerySet[Item]) -> dict[str, Any]:
    """The context of `_item_list.html`: one page of the items, best first, by status."""
    items = items.filter(is_reserve=False)
    counts = dict(items.order_by().values_list("status").annotate(Count("pk")))
    status = request.GET.get("status", "")
    shown = items.filter(status__in=[status] if status in _REVIEWED else _REVIEWED)
    shown = shown.select_related("current__usage__pattern").order_by("-quality", "pk")
    shown = shown.prefetch_related(
        Prefetch("family", Item.objects.select_related("current").order_by("pk"))
    )
    return {
        "page": Paginator(shown, 50).get_page(request.GET.get("page")),
        "status": status if status in _REVIEWED else "",
        "counts": {each.value: counts.get(each, 0) for each in _REVIEWED},
        "has_items": bool(counts),
    }


@teachers_only
def items(request: SignedInRequest, classroom_id: int, starter: bool = False) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    is_own = Q(bank_id=classroom.own_bank_id, forked_from=None)
    listed = classroom.items.filter(~is_own if starter else is_own)
    context = {"classroom": classroom, "starter": starter, "reported": reported_items(classroom)}
    context |= item_list(request, listed)
    return render(request, "desk/items.html", context)


@teachers_only
def reported(request: SignedInRequest, classroom_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    context = {"classroom": classroom, "reported": reported_items(classroom)}
    return render(request, "desk/reported.html", context)


@teachers_only
def card(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    return _card(request, classroom, item_of(classroom, item_id))


@teachers_only
@require_POST
def change_status(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    item = item_of(classroom, item_id)
    form = StatusForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("An item can be approved or rejected.")
    data = form.cleaned_data
    try:
        item = set_status(
            item, data["status"], bank=classroom.own_bank, seen_version_id=data["version"]
        )
    except StaleEditError:
        return _card(request, classroom, item_of(classroom, item_id), _STALE)
    return _card(request, classroom, item)


@teachers_only
@require_POST
def remove_relative(
    request: SignedInRequest, classroom_id: int, item_id: int, member_id: int
) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    item, bank = item_of(classroom, item_id), classroom.own_bank
    member = get_object_or_404(item.family, pk=member_id, bank=bank, is_reserve=True)
    set_status(member, Item.Status.REJECTED, bank=bank, seen_version_id=member.version.pk)
    return _card(request, classroom, item)


@teachers_only
def edit(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    item = item_of(classroom, item_id)
    form = ItemForm(
        request.POST.copy() or None, initial=ItemForm.initial_for(item), auto_id=f"item{item.pk}_%s"
    )
    if form.is_valid():
        try:
            return _card(request, classroom, _save(request, classroom, item, form.cleaned_data))
        except StaleEditError:
            item = item_of(classroom, item_id)
            form.data["version"] = item.current_id  # type: ignore[index]
            form.add_error(
                None,
                f"This item was changed in another window, and now reads “{item.version.stem}” "
                "Save again to replace that with yours.",
            )
    context = {"classroom": classroom, "item": item, "form": form}
    return render(request, "desk/_item_form.html", context)


@transaction.atomic
def _save(request: SignedInRequest, classroom: Classroom, item: Item, data: dict[str, Any]) -> Item:
    bank = classroom.own_bank
    item = edit_item(
        item,
        revised(item.version.content, data["stem"], data["accepted"], data["wrong"]),
        data["explanation"],
        bank=bank,
        seen_version_id=data["version"],
        author_id=request.user.pk,
    )
    if "approve" in request.POST:
        return set_status(item, Item.Status.APPROVED, bank=bank, seen_version_id=item.version.pk)
    return item


def _card(
    request: SignedInRequest, classroom: Classroom, item: Item, warning: str = ""
) -> HttpResponse:
    context = {"classroom": classroom, "item": item, "warning": warning, "is_swapped": True}
    return render(request, "desk/_item.html", context)
