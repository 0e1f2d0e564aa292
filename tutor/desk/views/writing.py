"""Write an item, or edit one."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from itembank.content import Content, Kind
from itembank.editing import StaleEditError
from itembank.models import Item
from itembank.quoting import with_evidence
from itembank.revisions import revised
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.excerpts import excerpt_of
from tutor.desk.forms.items import EditForm, ItemForm
from tutor.desk.forms.typed_items import TypedEditForm, TypedItemForm
from tutor.desk.item_cards import Card, cards_for
from tutor.desk.lookups import item_of, numbers, passage_of
from tutor.desk.views.steps import new_step, respond, seen_in

_RECENT = 10


@teachers_only
def new(
    request: SignedInRequest,
    classroom_id: int,
    passage_id: int | None = None,
    is_typed: bool = False,
) -> HttpResponse:
    """What was written a moment ago stays below the form, to be approved once it is checked."""
    step = new_step(request, classroom_id)
    passage = passage_of(step.classroom, passage_id) if passage_id else None
    find_evidence = partial(excerpt_of, passage) if passage else None
    written = numbers(request.GET.getlist("item"))
    own = Item.objects.filter(pk__in=written[:_RECENT], bank=step.classroom.own_bank_id)
    cards = cards_for(own.order_by("-pk").values_list("pk", flat=True))
    form = (
        TypedItemForm(request.POST or None, initial=_carried_over(cards))
        if is_typed
        else ItemForm(request.POST or None, find_evidence=find_evidence)
    )
    if form.is_valid():
        data = form.cleaned_data
        item = step.write(_as_written(Content("", ()), data), data["notes"], passage)
        query = urlencode({"item": [item.pk, *written][:_RECENT]}, doseq=True)
        return redirect(f"{request.path}?{query}")
    form.fields["stem"].widget.attrs["autofocus"] = not written  # it would scroll their cards away
    context = {
        "classroom": step.classroom,
        "passage": passage,
        "form": form,
        "is_typed": is_typed,
        "cards": cards,
    }
    return render(request, "desk/review/new.html", context)


@teachers_only
def edit(request: SignedInRequest, classroom_id: int, item_id: int) -> HttpResponse:
    step = new_step(request, classroom_id)
    item, is_stale = item_of(step.classroom, item_id), False
    form = _edit_form(item, request.POST.copy() or None)
    if form.is_valid():
        data = form.cleaned_data
        try:
            step.revise(
                seen_in(data, item),
                lambda old: _as_written(old.version.content, data),
                data["notes"],
                Item.Status.APPROVED if "approve" in request.POST else None,
            )
        except StaleEditError:
            item, is_stale = item_of(step.classroom, item_id), True
            form.data["version"], form.data["was"] = item.current_id, item.status  # type: ignore[index]
        else:
            return respond(request, step)
    theirs = form.initial_for(item) if is_stale else None
    context = {"classroom": step.classroom, "card": Card(item), "form": form, "theirs": theirs}
    return render(request, "desk/review/_edit.html", context)


def _edit_form(item: Item, data: QueryDict | None) -> EditForm | TypedEditForm:
    ids, excerpt = f"edit{item.pk}_%s", item.version.excerpt
    if item.kind == Kind.TYPED:
        return TypedEditForm(data, initial=TypedEditForm.initial_for(item), auto_id=ids)
    find = partial(with_evidence, excerpt) if excerpt else None
    return EditForm(data, initial=EditForm.initial_for(item), auto_id=ids, find_evidence=find)


def _carried_over(cards: list[Card]) -> dict[str, Any]:
    """From the typed item just written, since a set of them shares its instruction and letters."""
    typing = cards[0].item.version.typing if cards else None
    return vars(typing) | {"prompt": ""} if typing else {}


def _as_written(old: Content, data: dict[str, Any]) -> Content:
    if "content" in data:
        new: Content = data["content"]
        return old if (new.keys, new.stem, new.typing) == (old.keys, old.stem, old.typing) else new
    return revised(old, data["stem"], data["accepted"], data["wrong"], data.get("evidence"))
