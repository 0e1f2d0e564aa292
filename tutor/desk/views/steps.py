"""What the views of a review step share: begin it, try it, and answer with the changed cards."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django_htmx.http import trigger_client_event

from itembank.editing import StaleEditError
from itembank.models import Item
from itembank.revisions import RevisionError
from tutor.accounts.access import SignedInRequest
from tutor.desk.item_cards import cards_for
from tutor.desk.lookups import item_of, own_classroom
from tutor.desk.reviewing import Seen, Step
from tutor.desk.undo_tokens import token_for
from tutor.desk.views.listing import render_cards
from tutor.practice.regrading import misgraded

STALE = "This item was changed in another window, or by a colleague. Check it as it is now."


def new_step(request: SignedInRequest, classroom_id: int) -> Step:
    return Step(own_classroom(request, classroom_id), request.user, timezone.now())


def seen_in(data: dict[str, Any], item: Item) -> Seen:
    return Seen(item, data["version"], data["was"])


def attempt(step: Step, item: Item, act: Callable[[], object]) -> dict[int, str]:
    """Why the item was left as it is, if it was."""
    try:
        act()
    except StaleEditError:
        return {item_of(step.classroom, item.pk).pk: STALE}
    except RevisionError as error:
        return {item.pk: str(error)}
    return {}


def respond(
    request: SignedInRequest,
    step: Step,
    refused: dict[int, str] | None = None,
    shown_in: tuple[int, ...] = (),
    can_undo: bool = True,
) -> HttpResponse:
    """The changed cards and the refused ones, a token that undoes the step, and the new counts.

    A similar sentence has no card of its own, so `shown_in` names the items that list it.
    """
    refused, changed = refused or {}, [] if shown_in else step.items
    cards = cards_for(dict.fromkeys([*(item.pk for item in changed), *refused, *shown_in]))
    revised = {each.item for each in step.before if each.version}
    for card in cards:
        card.warning = refused.get(card.item.pk, "")
        if card.item.pk in revised:
            card.misgraded = len(misgraded(step.classroom, card.item))
    token = token_for(step, shown_in) if can_undo and step.before else None
    response = render_cards(request, step.classroom, cards, undo=token)
    said = f"Saved as {changed[-1].status}." if changed else ""
    return trigger_client_event(response, "reviewed", {"counts": step.counts, "said": said})
