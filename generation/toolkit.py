"""Put the generators together from an installation's models and tables."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from generation.corpora.counts import Counts
from generation.corpora.library import Library
from generation.drafts import Drafter
from generation.errors import ModelUnavailableError
from generation.language.levels import Grader, WordLevels
from generation.language.progress import Progress, Say, quiet
from generation.language.resources import ALIGNER, CHECKER
from generation.logistic import Calibration
from generation.orders import Order
from generation.prepositions.drafting import PrepositionDrafter
from generation.prepositions.options import OptionChooser
from generation.prepositions.temptation import ALL_METHODS, Temptation
from generation.reading import ranking
from generation.reading.askers import Asker
from generation.reading.asking import Sources
from generation.reading.drafting import ReadingDrafter
from generation.reading.examining import Examiner
from generation.reading.options.contrasts import load_contrasts
from generation.reading.patterns.files import load_patterns
from generation.shelves import Shelves
from generation.vocabulary.confusables import load_confusables
from generation.vocabulary.drafting import VocabularyDrafter
from generation.vocabulary.idioms import load_idioms
from generation.vocabulary.options import Chooser, WordChooser
from generation.vocabulary.paper import FullRoundTrip, PaperChooser, Recipe
from generation.vocabulary.ranking import load_ranker
from generation.vocabulary.round_trip import FastRoundTrip, RoundTrip
from generation.vocabulary.routes import Chosen, choose_routes, model_name
from generation.vocabulary.source_names import Source
from itembank.content import Kind


def with_routes(order: Order, shelves: Shelves, progress: Progress, say: Say) -> Order:
    """Find out which pivots can be had. `say` is told of each one that cannot."""
    sources = set(order.sources or Source)
    is_needed = Kind.VOCABULARY in order.kinds and Source.ROUND_TRIP in sources
    if order.routes is not None or not is_needed:
        return order
    languages = [order.language, *order.other_languages]
    routes = choose_routes(shelves, order.pivots, languages, progress, say)
    if not routes and (order.recipe or sources == {Source.ROUND_TRIP}):
        raise ModelUnavailableError("No pivot's translators could be had, so nothing was made.")
    return replace(order, routes=routes)


def load_drafters(
    order: Order, shelves: Shelves, progress: Progress, library: Library | None = None
) -> list[Drafter[Any]]:
    loaders = (
        load_vocabulary if k == Kind.VOCABULARY else load_prepositions for k in order.gap_kinds
    )
    return [load(order, shelves, progress, library) for load in loaders]


def load_grader(shelves: Shelves, word_list: WordLevels | None = None) -> Grader:
    return Grader.load(shelves.fixtures / "levels.json", word_list or {})


def load_prepositions(
    order: Order,
    shelves: Shelves,
    progress: Progress = quiet,
    library: Library | None = None,
    counts: Counts | None = None,
    methods: frozenset[str] = ALL_METHODS,
) -> PrepositionDrafter:
    counts = counts or shelves.counts()
    chooser = OptionChooser(
        Temptation(counts, shelves.confusions, order.language, methods),
        shelves.masked_lm(progress),
        Calibration.load(shelves.shipped_counts.with_name("veto.json")),
    )
    grader = load_grader(shelves, order.word_list)
    return PrepositionDrafter(chooser, counts, grader, library or Library())


def load_vocabulary(
    order: Order, shelves: Shelves, progress: Progress = quiet, library: Library | None = None
) -> VocabularyDrafter:
    folder = shelves.fixtures / "vocabulary"
    model, wordnet = shelves.masked_lm(progress), shelves.wordnet(progress)
    trips = [round_trip(Chosen(*each), order, shelves, progress) for each in order.routes or ()]
    judge = WordChooser(
        model,
        wordnet,
        load_confusables(folder / "confusables.txt"),
        trips,
        [Source(each) for each in dict.fromkeys(order.sources or Source)],
        load_ranker(folder / "ranker.json"),
        Calibration.load(folder / "veto.json"),
    )
    chooser: Chooser = judge
    if order.recipe:
        shelves.store.fetch(ALIGNER, progress)
        chooser = PaperChooser(trips, shelves.parser(progress), wordnet)
    return VocabularyDrafter(
        chooser,
        replace(judge, trips=(), sources=list(Source)),
        load_idioms(folder / "idioms.txt", wordnet),
        load_grader(shelves, order.word_list),
        shelves.counts().library + (library or Library()),
        order.level,
    )


def load_reading(order: Order, shelves: Shelves, progress: Progress = quiet) -> ReadingDrafter:
    folder, askers = shelves.fixtures / "reading", order.askers or list(Asker)
    patterns = load_patterns(Path(order.patterns_file or folder / "patterns.tsv"))
    contrasts = load_contrasts(folder / "contrasts.txt")
    return ReadingDrafter(
        shelves.naming_parser(progress),
        shelves.taxonomy(progress),
        Examiner(shelves.answerer(progress), shelves.masked_lm(progress), contrasts),
        shelves.word_reader(CHECKER, progress),
        ranking.load_ranker(folder / "ranker.json"),
        load_grader(shelves, order.word_list),
        Sources(Asker.TRANSFORMATIONS in askers, patterns if Asker.PATTERNS in askers else []),
    )


def round_trip(chosen: Chosen, order: Order, shelves: Shelves, progress: Progress) -> RoundTrip:
    route = chosen.route
    named = chosen.pivot, model_name(shelves, route), route
    there = partial(shelves.translator, route.there.model, progress)
    if not order.recipe:
        return FastRoundTrip(
            *named, there, partial(shelves.word_reader, route.back.model, progress)
        )
    back = partial(shelves.translator, route.back.model, progress)
    return FullRoundTrip(*named, Recipe(*order.recipe), there, back, shelves.aligner)
