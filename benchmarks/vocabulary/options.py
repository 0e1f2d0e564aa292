"""Are teachers' options among the candidates, and are the options that are offered wrong?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.report import Figure, share
from benchmarks.vocabulary.samples import Cloze, cloth, swords
from generation.drafts import Draft
from generation.language.masked_lm import Slot
from generation.language.progress import quiet
from generation.orders import Order
from generation.shelves import Shelves
from generation.toolkit import load_vocabulary, with_routes
from generation.vocabulary.drafting import VocabularyDrafter
from generation.vocabulary.forms import lemmas_of
from generation.vocabulary.options import WordChooser
from generation.vocabulary.predictions import predict
from generation.vocabulary.round_trip import RoundTrip, Substitutes
from generation.vocabulary.source_names import Source
from itembank.content import Kind, Role

CANDIDATES = 51  # as in the paper's comparison of methods

_CLOTH_GAPS = 400


@dataclass(eq=False)
class Remembering:
    """Several configurations translate the same gaps."""

    trip: RoundTrip
    pivot: str
    model: str
    known: dict[Slot, Substitutes] = field(default_factory=dict)

    def substitutes(self, slots: Sequence[Slot]) -> list[Substitutes]:
        if new := [slot for slot in slots if slot not in self.known]:
            self.known.update(zip(new, self.trip.substitutes(new), strict=True))
        return [self.known[slot] for slot in slots]


def default_drafter(shelves: Shelves) -> VocabularyDrafter:
    order = with_routes(Order(kinds=[Kind.VOCABULARY]), shelves, quiet, print)
    return load_vocabulary(order, shelves)


def recall(name: str, items: Sequence[Cloze], pools: Sequence[Sequence[str]]) -> Figure:
    found = sum(
        len({*item.options} & {word.lower() for word in pool[:CANDIDATES]})
        for item, pool in zip(items, pools, strict=True)
    )
    return share(name, found, sum(len(item.options) for item in items))


def measure_recall(data: Path, shelves: Shelves, scratch: Path) -> Iterator[Figure]:
    chooser = default_drafter(shelves).chooser
    assert isinstance(chooser, WordChooser)
    trips = [Remembering(each, each.pivot, each.model) for each in chooser.trips]
    items = cloth(data, shelves.parser(), _CLOTH_GAPS)
    predictions = predict([item.gap for item in items], chooser.model, chooser.wordnet)
    others: list[Source] = [each for each in Source if each != Source.ROUND_TRIP]
    configurations: dict[str, list[Source]] = {
        "recall": list(Source),
        "recall_without_round_trip": others,
        **{f"recall_{each.name.lower()}_alone": [each] for each in list(Source)[:3]},
    }
    for name, sources in configurations.items():
        its = replace(chooser, sources=sources, trips=trips * (Source.ROUND_TRIP in sources))
        pools = [[each.text for each in choice.pool] for choice in its.choose(predictions)]
        yield recall(name, items, pools)


def measure_second_answers(data: Path, shelves: Shelves, scratch: Path) -> Iterator[Figure]:
    """An unrated word passes for free, so the share is given over the rated ones too."""
    targets = list(swords(data, shelves.parser()))
    usable = [(each.gap, each.fits) for each in targets if each.gap]
    drafts = default_drafter(shelves).draft([gap for gap, _ in usable])
    verdicts: list[bool | None] = []
    accepted, vetoed = 0, []
    for (gap, fits), draft in zip(usable, drafts, strict=True):
        if not isinstance(draft, Draft):
            continue

        def verdict(word: str, pos: str = gap.pos, fits: dict[str, bool] = fits) -> bool | None:
            forms = (word.lower(), *lemmas_of(word.lower(), pos))
            return max((fits[form] for form in forms if form in fits), default=None)

        vetoed += [(verdict(each.text), each.fits) for each in draft.candidates]
        if not draft.doubt:
            accepted += 1
            verdicts += map(verdict, draft.content.texts(Role.DISTRACTOR))
    fitting, rated = verdicts.count(True), len(verdicts) - verdicts.count(None)
    yield share("swords_offered_that_fit", fitting, len(verdicts))
    yield share("swords_rated_that_fit", fitting, rated)
    yield share("swords_accepted", accepted, len(targets))
    removed, missed = vetoed.count((True, True)), vetoed.count((True, False))
    yield share("swords_fitting_candidates_vetoed", removed, removed + missed)
