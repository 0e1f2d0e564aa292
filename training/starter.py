"""Propose options for the starter items that have none: `python -m training.starter`.

Read each one before it ships, and take out any option that is right too.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from clozewise import environment
from generation.corpora.counts import Counts
from generation.drafts import Draft, Drafter
from generation.gaps import Gap
from generation.language.masked_lm import Slot
from generation.language.progress import quiet
from generation.orders import Order
from generation.toolkit import load_prepositions, load_vocabulary, with_routes
from generation.vocabulary.drafting import VocabularyDrafter
from generation.vocabulary.options import WordChooser
from itembank.content import Kind
from itembank.starter_files import MARKED_KEY
from training.labelled import preposition_gaps, vocabulary_gaps

_PROPOSED = {Kind.PREPOSITION: 5, Kind.VOCABULARY: 7}  # three are shown; the others are spares
_BOLDNESS = 2  # in log odds: a risk of 7% passes for one of 1%
_UNFILLED = re.compile(r'text = (".*"), wrong = ""')


def main() -> None:
    shelves, order = environment.shelves(), Order(kinds=[Kind.VOCABULARY])
    prepositions = load_prepositions(Order(), shelves, counts=Counts([shelves.shipped_counts]))
    vocabulary = _bolder(load_vocabulary(with_routes(order, shelves, quiet, print), shelves))
    for path in sorted(shelves.fixtures.glob("starter/*.toml")):
        _fill(path, lambda slots: _draft(preposition_gaps(slots, shelves.parser()), prepositions))
    for path in sorted(shelves.fixtures.glob("starter/vocabulary/*.toml")):
        _fill(path, lambda slots: _draft(vocabulary_gaps(slots, shelves.parser()), vocabulary))


def _bolder(drafter: VocabularyDrafter) -> VocabularyDrafter:
    """Every option will be read, so the veto can let closer ones through."""
    assert isinstance(drafter.chooser, WordChooser)
    veto = drafter.chooser.calibration
    glance, closer = (
        {**w, "constant": w["constant"] - _BOLDNESS} for w in (veto.glance, veto.closer)
    )
    calibration = replace(veto, glance=glance, closer=closer)
    return replace(drafter, chooser=replace(drafter.chooser, calibration=calibration))


def _draft(gaps: Sequence[Gap | None], drafter: Drafter[Any]) -> list[object]:
    drafts = iter(drafter.draft([gap for gap in gaps if gap]))
    return [gap and next(drafts) for gap in gaps]


def _fill(path: Path, draft: Callable[[list[Slot]], list[object]]) -> None:
    source = path.read_text(encoding="utf-8")
    unfilled = list(_UNFILLED.finditer(source))
    slots = [Slot(*MARKED_KEY.split(json.loads(match[1]))) for match in unfilled]
    for match, result in zip(unfilled, draft(slots), strict=True):
        if isinstance(result, Draft):
            options = " ".join(
                candidate.text for candidate in result.safe[: _PROPOSED[result.kind]]
            )
            source = source.replace(match[0], f'text = {match[1]}, wrong = "{options}"')
    path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
