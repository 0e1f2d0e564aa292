"""Fit the preposition veto to the gaps in `data/`: `python -m training.prepositions`."""

import numpy as np

from clozewise import environment
from generation.corpora.counts import Counts
from generation.prepositions.options import propose
from generation.prepositions.temptation import Temptation
from training.files import DATA
from training.fitting import write_veto
from training.labelled import preposition_gaps, read_labelled

_OPTIONS_PER_GAP = 14


def main() -> None:
    shelves = environment.shelves()
    model = shelves.masked_lm()
    labelled = list(read_labelled(sorted(DATA.glob("gaps-*.tsv"))))
    gaps = preposition_gaps([each.slot for each in labelled], shelves.parser())
    usable = [(gap, each.also_fit) for gap, each in zip(gaps, labelled, strict=True) if gap]
    temptation = Temptation(Counts([shelves.shipped_counts]), shelves.confusions)
    pools = propose([gap for gap, _ in usable], temptation, model, _OPTIONS_PER_GAP)
    examples = [
        (case, word in also_fit)
        for (_, also_fit), pool in zip(usable, pools, strict=True)
        for word, (_, case) in pool.items()
    ]
    cases, fits = [case for case, _ in examples], np.array([fit for _, fit in examples])
    write_veto(cases, fits, model, shelves.shipped_counts.with_name("veto.json"))


if __name__ == "__main__":
    main()
