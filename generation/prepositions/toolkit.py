"""Put the preposition generator together from an installation's models and tables."""

from generation.corpora.counts import Counts
from generation.language.levels import Grader, WordList
from generation.language.resources import Progress, quiet
from generation.prepositions.drafting import Drafter
from generation.prepositions.options import OptionChooser
from generation.prepositions.temptation import ALL_METHODS, Temptation
from generation.shelves import Shelves
from generation.veto import Calibration


def load_grader(shelves: Shelves, word_list: WordList | None = None) -> Grader:
    return Grader.load(shelves.fixtures / "levels.json", word_list or {})


def load_drafter(
    shelves: Shelves,
    progress: Progress = quiet,
    *,
    language: str = "",
    word_list: WordList | None = None,
    counts: Counts | None = None,
    methods: frozenset[str] = ALL_METHODS,
) -> Drafter:
    folder = shelves.shipped_counts.parent
    counts = counts or shelves.counts()
    chooser = OptionChooser(
        Temptation(counts, shelves.confusions, language, methods),
        shelves.masked_lm(progress),
        Calibration.load(folder / "veto.json"),
    )
    return Drafter(chooser, counts, load_grader(shelves, word_list))
