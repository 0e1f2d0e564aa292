"""Choose a job's pivots, and for each the best models that can be had."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generation.errors import ModelUnavailableError
from generation.language.pivots import PIVOTS, Pivot, Route
from generation.language.progress import Progress, Say
from generation.shelves import Shelves

USUAL_PIVOTS = 3

_MOST_FAILURES = 3  # of stand-ins: by then it is the network that is at fault


class Chosen(NamedTuple):
    pivot: str
    preference: int  # which of its routes

    @property
    def route(self) -> Route:
        return PIVOTS[self.pivot].routes[self.preference]


def choose_routes(
    shelves: Shelves,
    named: Sequence[str],
    first_languages: Sequence[str],
    progress: Progress,
    say: Say,
) -> list[Chosen]:
    """The pivots named; or else the learners' first languages, and others to make up three.

    Models that are on disk are used before any is downloaded, so a server with no internet is
    not held up.
    """
    own = named or [code for code in first_languages if code in PIVOTS][:USUAL_PIVOTS]
    chosen = [c for code in dict.fromkeys(own) for c in _open(shelves, PIVOTS[code], progress, say)]
    others = [] if named else [pivot for pivot in PIVOTS.values() if pivot.code not in own]
    failures = 0
    while others and len(chosen) < USUAL_PIVOTS and failures < _MOST_FAILURES:
        pivot = max(others, key=lambda each: any(_is_here(shelves, r) for r in each.routes))
        others.remove(pivot)
        chosen += (opened := list(_open(shelves, pivot, progress, say)))
        failures += not opened
    return chosen


def model_name(shelves: Shelves, route: Route) -> str:
    names = (shelves.store.name_of(leg.model) for leg in route)
    return " and ".join(dict.fromkeys(names))


def _open(shelves: Shelves, pivot: Pivot, progress: Progress, say: Say) -> Iterator[Chosen]:
    errors = []
    for route in sorted(pivot.routes, key=lambda route: not _is_here(shelves, route)):
        try:
            shelves.translator(route.there.model, progress)
            shelves.word_reader(route.back.model, progress)
        except ModelUnavailableError as error:
            errors.append(error)
        else:
            yield Chosen(pivot.code, pivot.routes.index(route))
            return
    say(f"Translation through {pivot.name} was left out. {errors[0]}")


def _is_here(shelves: Shelves, route: Route) -> bool:
    return all(shelves.store.locate(leg.model) for leg in route)
