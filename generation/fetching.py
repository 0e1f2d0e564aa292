"""Download ahead of time all that drafting would download on first need."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from generation.errors import ModelUnavailableError
from generation.language.pivots import PIVOTS
from generation.language.progress import Progress, Say
from generation.language.resources import ANSWERER, CHECKER, SPACY, WORDNET, Resource
from generation.shelves import Shelves
from generation.vocabulary.routes import choose_routes


def fetch_models(
    shelves: Shelves, pivots: Sequence[str], progress: Progress, say: Say
) -> Iterator[tuple[Resource, Path]]:
    store = shelves.store
    for resource in dict.fromkeys((*store.needed, SPACY, WORDNET, ANSWERER, CHECKER)):
        yield resource, store.fetch(resource, progress)
    for code in pivots:  # a pivot that is named gets its best models, even if lesser ones are here
        with suppress(ModelUnavailableError):
            for leg in PIVOTS[code].routes[0]:
                store.fetch(leg.model, progress)
    routes = [chosen.route for chosen in choose_routes(shelves, pivots, (), progress, say)]
    for resource in dict.fromkeys(leg.model for route in routes for leg in route):
        yield resource, store.fetch(resource, progress)
    if len(routes) < max(1, len(set(pivots))):
        raise ModelUnavailableError("Some translators could not be downloaded.")
