"""Which kinds of item the drafting job makes next: those whose models are here.

A round goes through the whole text. Gap kinds that are ready together share a round, and so share
out its sentences. The job's state has the "round" under way, the kinds that are "made", and those
that are "refused", with their reasons.
"""

from dataclasses import replace
from typing import Any

from generation.downloads import TRANSLATORS, NotHereError, has_failed_before, shelves_on_disk
from generation.errors import ModelUnavailableError
from generation.language.resources import Resource
from generation.orders import Order
from generation.toolkit import load_drafters, load_reading, with_routes
from itembank.content import Kind
from jobs.turns import Turn


def kinds_left(state: dict[str, Any]) -> list[Kind]:
    ended = [*state.get("made", ()), *state.get("refused", ())]
    return [Kind(kind) for kind in Order.within(state).kinds if kind not in ended]


def open_round(turn: Turn) -> Resource | None:
    """Start one if any kind is ready. If none is, return the model to download first."""
    left, state = kinds_left(turn.state), turn.state
    missing: list[Resource] = []
    for kinds in ([k for k in left if k != Kind.READING], [k for k in left if k == Kind.READING]):
        ready = [kind for kind in kinds if _is_ready(kind, turn, missing)]
        # A server with no internet lacks the same translator for every text. It finds that out
        # quickly, so prepositions need not go first and take all of the best sentences.
        if any(each in TRANSLATORS and has_failed_before(each) for each in missing):
            break
        if ready:
            state["round"] = ready
            if Kind.READING not in ready and is_second_pass(state):
                state.pop("next", None)
            return None
    return missing[0] if missing else None


def close_round(state: dict[str, Any]) -> None:
    state["made"] = [*state.get("made", ()), *state.pop("round")]


def is_second_pass(state: dict[str, Any]) -> bool:
    """An earlier round has been through the sentences, for the other kind of gap."""
    return any(kind != Kind.READING for kind in state.get("made", ()))


def _is_ready(kind: Kind, turn: Turn, missing: list[Resource]) -> bool:
    try:
        _load(kind, turn)
    except NotHereError as error:
        missing.append(error.resource)
    except ModelUnavailableError as error:
        turn.state.setdefault("refused", {})[kind] = str(error)
    else:
        return True
    return False


def _load(kind: Kind, turn: Turn) -> None:
    """Vocabulary's pivots are settled here too. The worker keeps the models for the round."""
    shelves, order = shelves_on_disk(turn.state), replace(Order.within(turn.state), kinds=[kind])
    shelves.parser(turn.report)
    if kind == Kind.READING:
        load_reading(order, shelves, turn.report)
        return
    load_drafters(order, shelves, turn.report)
    notes: list[str] = []
    turn.state["routes"] = with_routes(order, shelves, turn.report, notes.append).routes
    turn.state["notes"] += notes
