"""Are the options wrong, and are they the ones that real learners get wrong?"""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import cast

import numpy as np

from benchmarks.report import Figure, share
from generation.corpora.counts import Counts
from generation.corpora.formats.errors import read_bea
from generation.corpora.formats.kinds import CorpusKind, read_corpus
from generation.corpora.records import Record, Slip
from generation.corpora.workbench import Workbench
from generation.drafts import Draft
from generation.language.masked_lm import MaskedLM, Matrix, Slot
from generation.limits import Limits
from generation.orders import Order
from generation.prepositions.drafting import PrepositionDrafter
from generation.prepositions.gaps import PhraseGap, why_no_gap
from generation.prepositions.paper import METHODS, PaperMethod
from generation.prepositions.temptation import ALL_METHODS
from generation.shelves import Shelves
from generation.toolkit import load_prepositions
from itembank.content import Role
from training.labelled import preposition_gaps, read_labelled, untokenised

_SAMPLE = 1000


@dataclass(frozen=True)
class Case:
    gap: PhraseGap | None  # None where `generate --marked` would say that it is no gap
    words: frozenset[str]  # those that also fit, or the one that the learner wrote
    language: str = ""


class Remembering:
    """Many configurations ask the model about the same gaps."""

    def __init__(self, model: MaskedLM) -> None:
        self._model, self.signature = model, model.signature
        self._scores: dict[Slot, Matrix] = {}
        self._states: dict[Slot, Matrix] = {}

    def log_probabilities(self, slots: Sequence[Slot], words: Sequence[tuple[str, ...]]) -> Matrix:
        """Every gap is asked about the same words."""
        return _recall(self._scores, slots, lambda new: self._model.log_probabilities(new, words))

    def states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        return _recall(self._states, slots, lambda new: self._model.states(new, layer))


def measure(data: Path, shelves: Shelves, scratch: Path) -> Iterator[Figure]:
    model = cast(MaskedLM, Remembering(shelves.masked_lm()))

    def drafter(
        language: str = "", counts: Counts | None = None, method: str = ""
    ) -> PrepositionDrafter:
        methods = frozenset([method]) if method else ALL_METHODS
        made = load_prepositions(Order(language=language), shelves, counts=counts, methods=methods)
        return replace(made, chooser=replace(made.chooser, model=model))

    shared = _labelled(data / "cloze/second-answers.tsv", shelves)
    hard = shared + _labelled(Path(__file__).parents[1] / "data/second-answers.tsv", shelves)
    m2_files = sorted(data.glob("learner/write-and-improve/*.m2"))
    m2 = (r for path in m2_files for r in read_corpus(path, CorpusKind.ERRORS, "", Limits()))
    to_import, held_out = _split_by_writer(sorted(data.glob("learner/fce/*.json")))
    wi, fce = _errors(m2, shelves), _errors(read_bea(held_out, ""), shelves)

    yield from _second_answers("", hard, drafter())
    yield from _second_answers("_first_50", shared, drafter())
    yield from _caught("_wi", wi, _offered(wi, drafter()))
    yield from _caught("_fce", fce, _offered(fce, drafter()))
    for method in sorted(ALL_METHODS):
        name = "_" + method.replace("-", "").replace(" ", "_") + "_alone"
        yield from _second_answers(name, hard, drafter(method=method))
        yield from _caught(f"_wi{name}", wi, _offered(wi, drafter(method=method)))
    yield from _as_published(wi, shelves.counts())

    with_fce = Counts([shelves.shipped_counts, _import(to_import, shelves, scratch)])
    yield from _second_answers("_with_fce", hard, drafter(counts=with_fce))
    yield from _caught("_wi_with_fce", wi, _offered(wi, drafter(counts=with_fce)))
    yield from _caught("_fce_with_fce", fce, _offered(fce, drafter(counts=with_fce)))

    by_language = defaultdict(list)
    for case in fce:
        by_language[case.language].append(case)
    languages = sorted(by_language)
    cases = [case for language in languages for case in by_language[language]]
    for name, counts in (("", None), ("_with_fce", with_fce)):
        for match, shift in (("matched", 0), ("mismatched", len(languages) // 2)):
            offered = [
                each
                for n, language in enumerate(languages)
                for each in _offered(by_language[language], drafter(languages[n - shift], counts))
            ]
            yield from _caught(f"_fce_{match}_l1{name}", cases, offered)


def _offered(cases: Sequence[Case], drafter: PrepositionDrafter) -> list[set[str]]:
    """Each case's distractors; none where its gap is declined."""
    drafts = iter(drafter.draft([case.gap for case in cases if case.gap]))
    results = [case.gap and next(drafts) for case in cases]
    return [
        {text.lower() for text in each.content.texts(Role.DISTRACTOR)}
        if isinstance(each, Draft) and not each.doubt
        else set()
        for each in results
    ]


def _second_answers(
    name: str, cases: Sequence[Case], drafter: PrepositionDrafter
) -> Iterator[Figure]:
    offered = _offered(cases, drafter)
    yield share(f"also_fit{name}", _hits(cases, offered), sum(map(len, offered)))
    yield share(f"hard_gaps_accepted{name}", sum(map(bool, offered)), len(cases))


def _caught(name: str, cases: Sequence[Case], offered: list[set[str]]) -> Iterator[Figure]:
    yield share(f"caught{name}", _hits(cases, offered), sum(map(bool, offered)))
    yield share(f"accepted{name}", sum(map(bool, offered)), len(cases))


def _hits(cases: Sequence[Case], offered: list[set[str]]) -> int:
    return sum(len(case.words & words) for case, words in zip(cases, offered, strict=True))


def _as_published(cases: Sequence[Case], counts: Counts) -> Iterator[Figure]:
    paper = PaperMethod(counts, "", Random(0))
    for case in cases:
        paper.choose([case.gap] if case.gap else [])
    for method in (*METHODS, "all three"):
        name = method.replace("-", "").replace(" ", "_")
        yield share(f"paper_coverage_{name}", paper.coverage[method], paper.gaps)


def _labelled(path: Path, shelves: Shelves) -> list[Case]:
    rows = list(read_labelled([path]))
    gaps = _gaps([row.slot for row in rows], shelves)
    return [Case(gap, row.also_fit) for gap, row in zip(gaps, rows, strict=True)]


def _errors(records: Iterable[Record], shelves: Shelves) -> list[Case]:
    """A seeded sample of corrected sentences, each with the preposition that was first written."""
    slips = Random(0).sample([each for each in records if isinstance(each, Slip)], _SAMPLE)
    slots = []
    for slip in slips:
        before, rest = slip.after[: slip.after_at], slip.after[slip.after_at :]
        after = rest.removeprefix(slip.right)
        slots.append(Slot(untokenised(before), slip.right, untokenised(after).rstrip()))
    return [
        Case(gap, frozenset([slip.wrong.lower()]), slip.language)
        for gap, slip in zip(_gaps(slots, shelves), slips, strict=True)
    ]


def _gaps(slots: Sequence[Slot], shelves: Shelves) -> list[PhraseGap | None]:
    return [
        gap if gap and not why_no_gap(gap.sentence, gap.phrase.preposition) else None
        for gap in preposition_gaps(slots, shelves.parser())
    ]


def _split_by_writer(paths: Iterable[Path]) -> tuple[list[str], list[str]]:
    halves: tuple[list[str], list[str]] = ([], [])
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            halves[zlib.crc32(json.loads(line)["id"].encode()) % 2].append(line)
    return halves


def _import(lines: list[str], shelves: Shelves, scratch: Path) -> Path:
    bench = Workbench(scratch / "fce-bench")
    bench.stage(read_bea(lines, ""))
    while bench.mine_some(shelves.parser):
        pass
    with bench.publishing(scratch / "fce"):
        return scratch / "fce"


def _recall(
    known: dict[Slot, Matrix],
    slots: Sequence[Slot],
    compute: Callable[[list[Slot]], Iterable[Matrix]],
) -> Matrix:
    if new := [slot for slot in slots if slot not in known]:
        known.update(zip(new, compute(new), strict=True))
    return np.array([known[slot] for slot in slots])
