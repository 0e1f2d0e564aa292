"""Fit the vocabulary ranker and veto to `data/vocabulary/`: `python -m training.vocabulary`.

`items-*.txt` are cloze items as a teacher would set them, each gap written [key|wrong|wrong|wrong].
`options-*.tsv` say which of a gap's options fit it, which are doubtful, and which are close to the
key in meaning. All are model-written and model-labelled.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from clozewise import environment
from generation.language.masked_lm import Matrix, Slot
from generation.language.pivots import PIVOTS
from generation.language.progress import quiet
from generation.orders import Order
from generation.shelves import Shelves
from generation.toolkit import round_trip
from generation.vocabulary.confusables import load_confusables
from generation.vocabulary.features import Columns, cases_of, ranking_features
from generation.vocabulary.predictions import Rows, predict
from generation.vocabulary.ranking import uses_of
from generation.vocabulary.routes import Chosen
from generation.vocabulary.source_names import Source
from generation.vocabulary.sources import Evidence, gather
from itembank.content import GAP
from training.files import DATA, read_rows, write_json
from training.fitting import fit_network, write_veto
from training.labelled import vocabulary_gaps

_FOLDER = DATA / "vocabulary"
_GAP = re.compile(r"\[([^|\]]+)\|([^\]]+)\]")
_PIVOTS = ("de", "es", "ro")
_UNCHOSEN_KEPT = 0.12  # a gap has hundreds of words that nobody offered

type Uses = dict[str, Counter[str]]


def main() -> None:
    shelves = environment.shelves()
    folder = shelves.fixtures / "vocabulary"
    appeal, uses = fit_appeal(shelves)
    judged = list(_judged_options(shelves))
    stored = {"appeal": appeal, "closeness": fit_closeness(judged, uses), "uses": uses}
    write_json(folder / "ranker.json", stored)
    cases = cases_of([(evidence, rows) for evidence, rows, _ in judged], shelves.masked_lm())
    fits = np.concatenate([labels["fit"] for *_, labels in judged])
    write_veto([c for each in cases for c in each], fits, shelves.masked_lm(), folder / "veto.json")


def fit_appeal(shelves: Shelves) -> tuple[dict[str, Any], Uses]:
    items = list(_written_items())
    found = _evidence([slot for slot, _ in items], shelves)
    usable = [(each, wrong) for each, (_, wrong) in zip(found, items, strict=True) if each]
    uses: Uses = defaultdict(Counter)
    for evidence, wrong in usable:
        gap = evidence.prediction.gap
        uses[gap.pos].update([gap.lemma, *map(evidence.prediction.table.lemma_of, wrong)])
    random, columns, labels = np.random.default_rng(0), [], []
    for evidence, wrong in usable:
        rows = np.fromiter(evidence.proposals(list(Source)), np.intp)
        is_offered = np.isin(rows, _rows(wrong, evidence))
        kept = is_offered | (random.random(len(rows)) < _UNCHOSEN_KEPT)
        # An item does not count towards its own options' uses, or they would give the label away.
        others = uses_of(uses, evidence.prediction.table, rows[kept]) - is_offered[kept]
        columns.append(ranking_features(evidence, rows[kept], np.maximum(others, 0)))
        labels.append(is_offered[kept])
    return fit_network(_joined(columns), np.concatenate(labels), units=16), uses


def fit_closeness(judged: Sequence[tuple[Evidence, Rows, Any]], uses: Uses) -> dict[str, Any]:
    columns = [
        ranking_features(evidence, rows, uses_of(uses, evidence.prediction.table, rows))
        for evidence, rows, _ in judged
    ]
    is_close = np.concatenate([labels["close"] for *_, labels in judged])
    return fit_network(_joined(columns), is_close, units=8)


def _written_items() -> Iterator[tuple[Slot, list[str]]]:
    for path in sorted(_FOLDER.glob("items-*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            for gap in _GAP.finditer(line):
                before, after = (
                    _GAP.sub(r"\1", t) for t in (line[: gap.start()], line[gap.end() :])
                )
                yield Slot(before, gap[1], after), gap[2].lower().split("|")


def _judged_options(shelves: Shelves) -> Iterator[tuple[Evidence, Rows, dict[str, Any]]]:
    gaps = list(read_rows(sorted(_FOLDER.glob("options-*.tsv"))))
    parts = (gap["sentence"].partition(GAP) for gap in gaps)
    slots = [Slot(a, gap["key"], b) for gap, (a, _, b) in zip(gaps, parts, strict=True)]
    for gap, evidence in zip(gaps, _evidence(slots, shelves), strict=True):
        if evidence:
            rows = _rows(gap["options"].split(), evidence)
            labelled = {name: _rows(gap[name].split(), evidence) for name in ("fit", "close")}
            yield evidence, rows, {name: np.isin(rows, each) for name, each in labelled.items()}


def _evidence(slots: Sequence[Slot], shelves: Shelves) -> list[Evidence | None]:
    """A third are translated, each through one pivot, so that the ranker works with or without."""
    model, wordnet = shelves.masked_lm(), shelves.wordnet()
    confusables = load_confusables(shelves.fixtures / "vocabulary/confusables.txt")
    gaps, by_pivot = vocabulary_gaps(slots, shelves.parser()), defaultdict(list)
    for prediction in predict([gap for gap in gaps if gap], model, wordnet):
        turn = zlib.crc32(prediction.gap.sentence.text.encode()) % (3 * len(_PIVOTS))
        by_pivot[_PIVOTS[turn : turn + 1]].append(prediction)
    found: dict[object, Evidence] = {}
    for pivots, predictions in by_pivot.items():
        general = [Chosen(code, len(PIVOTS[code].routes) - 1) for code in pivots]
        trips = [round_trip(each, Order(), shelves, quiet) for each in general]
        found |= {
            each.prediction.gap: each for each in gather(predictions, wordnet, confusables, trips)
        }
    return [found.get(gap) for gap in gaps]


def _rows(words: Sequence[str], evidence: Evidence) -> Rows:
    forms = evidence.prediction.forms
    return np.array([forms.index(word) for word in words if word in forms], np.intp)


def _joined(columns: Sequence[Columns]) -> dict[str, Matrix]:
    return {name: np.concatenate([each[name] for each in columns]) for name in columns[0]}


if __name__ == "__main__":
    main()
