"""A class's texts: add one, watch its items being drafted, and review them."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from generation.passages import remove_passage, save_passage
from itembank.models import Item, Passage
from jobs.control import cancel_job, resume_job
from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.desk.drafting import draft_for, last_choice
from tutor.desk.forms.queue import QueueForm
from tutor.desk.forms.texts import TAPPED, TextForm
from tutor.desk.item_cards import cards_for
from tutor.desk.lookups import numbers, own_classroom, passage_of
from tutor.desk.queue import PAGE
from tutor.desk.tapping import tappable
from tutor.desk.views.listing import queue_context, render_queue

_MOST_WHILE_DRAFTING = 200  # cards


@teachers_only
def text_form(
    request: SignedInRequest, classroom_id: int, passage_id: int | None = None
) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    passage = passage_of(classroom, passage_id) if passage_id else Passage(bank=classroom.own_bank)
    if request.method != "POST":
        initial = {"title": passage.title, "text": passage.text, "practise": last_choice(classroom)}
        form = TextForm(initial=initial)
    elif (form := TextForm(request.POST, request.FILES)).is_valid():
        data = form.cleaned_data
        if "preview" not in request.POST:
            passage.title, passage.text, passage.author = data["title"], data["text"], request.user
            save_passage(passage)
            if TAPPED in data["practise"]:
                return redirect("desk:tap_text", classroom.pk, passage.pk)
            draft_for(classroom, passage, data["practise"], data["listed"])
            return redirect("desk:text", classroom.pk, passage.pk)
        form = TextForm(initial=data | {"file": None})
    context = {"classroom": classroom, "passage": passage, "form": form}
    return render(request, "desk/text_form.html", context)


@teachers_only
def text(request: SignedInRequest, classroom_id: int, passage_id: int) -> HttpResponse:
    classroom, form = own_classroom(request, classroom_id), QueueForm(request.GET)
    passage = passage_of(classroom, passage_id)
    context = {"classroom": classroom, "passage": passage, "job": passage.job}
    if _is_drafting(passage):  # its drafts are listed as they come
        return render(request, "desk/text.html", context)
    queue = form.queue(classroom.own_bank_id, text=passage.pk)
    return render_queue(request, "desk/text.html", context | queue_context(form, queue))


@teachers_only
def progress(request: SignedInRequest, classroom_id: int, passage_id: int) -> HttpResponse:
    """With the drafts that are new to the page. It is not reloaded under a teacher at work."""
    classroom = own_classroom(request, classroom_id)
    passage = passage_of(classroom, passage_id)
    is_active = _is_drafting(passage)
    if not is_active and not request.GET.get("is_reviewing"):
        return HttpResponseClientRefresh()
    last, shown = (sum(numbers(request.GET.getlist(name))[:1]) for name in ("last", "shown"))
    new = passage.items.filter(status=Item.Status.DRAFT, is_reserve=False, pk__gt=last)
    room = max(0, min(PAGE, _MOST_WHILE_DRAFTING - shown))
    ids = list(new.order_by("pk").values_list("pk", flat=True)[:room])
    context = {
        "classroom": classroom,
        "passage": passage,
        "job": passage.job,
        "is_polling": is_active or len(ids) == PAGE,
        "cards": sorted(cards_for(ids), key=lambda card: -card.item.quality),
        "last": max(ids, default=last),
        "shown": shown + len(ids),
    }
    return render(request, "desk/_text_progress.html", context)


@teachers_only
def tap(request: SignedInRequest, classroom_id: int, passage_id: int) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    passage = passage_of(classroom, passage_id)
    page = tappable(passage, request.GET.get("page"))
    is_busy = _is_drafting(passage)
    if not is_busy and (marks := page.marks(request.POST.getlist("word"))):
        draft_for(classroom, passage, marks=marks)
        return redirect("desk:text", classroom.pk, passage.pk)
    context = {"classroom": classroom, "passage": passage, "words": page, "page": page.page}
    context |= {"is_busy": is_busy, "is_empty": request.method == "POST"}
    return render(request, "desk/text_tap.html", context)


@teachers_only
@require_POST
def control(
    request: SignedInRequest, classroom_id: int, passage_id: int, action: str
) -> HttpResponse:
    passage = passage_of(own_classroom(request, classroom_id), passage_id)
    if passage.job:
        {"cancel": cancel_job, "resume": resume_job}[action](passage.job)
    return redirect("desk:text", classroom_id, passage_id)


@teachers_only
@require_POST
def remove(request: SignedInRequest, classroom_id: int, passage_id: int) -> HttpResponse:
    remove_passage(passage_of(own_classroom(request, classroom_id), passage_id))
    return redirect("desk:class", classroom_id)


def _is_drafting(passage: Passage) -> bool:
    return bool(passage.job and passage.job.is_active)
