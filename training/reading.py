"""Fit the reading rankers to `data/reading/`: `python -m training.reading`.

`texts/` are model-written. `labels.tsv` is model-labelled: whether each question is sound, and
which of its options are plausible, which weak, and which right too. A label is used for as long as
the generator still makes its question.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from clozewise import environment
from generation.documents.paragraphs import paragraphs_of
from generation.limits import Limits
from generation.orders import Order
from generation.reading.drafting import ReadingDrafter
from generation.reading.examining import Examined
from generation.reading.features import Describer
from generation.toolkit import load_reading
from training.files import DATA, read_rows, write_json
from training.fitting import Freedom, Look, fit_calibration

_FOLDER = DATA / "reading"
_FREEDOM = Freedom(0.2, 0.045)

type Labels = Mapping[str, str]


def main() -> None:
    shelves = environment.shelves()
    drafter = load_reading(Order(), shelves)
    signature = drafter.examiner.model.signature
    stored = {
        name: fit_calibration(glance, closer, signature, _FREEDOM)
        for name, (glance, closer) in looks(drafter).items()
    }
    write_json(shelves.fixtures / "reading/ranker.json", stored)


def looks(drafter: ReadingDrafter) -> dict[str, tuple[Look, Look]]:
    """What each of the ranker's models sees at a glance, and at a closer look."""
    labelled = list(_labelled(drafter))
    is_sound = np.array([labels["fault"] == "none" for _, labels in labelled])
    states = drafter.examiner.states([(each.asked, None) for each, _ in labelled])
    found = {
        "sound": (
            Look([each.glance for each, _ in labelled], is_sound),
            Look([each.features for each, _ in labelled], is_sound, states),
        )
    }
    options = [
        (each.asked, proposal, verdict)
        for each, labels in labelled
        for proposal in each.proposals
        for verdict in ("plausible", "right", "weak")
        if proposal.text in labels[verdict].split(" | ")
    ]
    features = [proposal.features for _, proposal, _ in options]
    verdicts = np.array([verdict for *_, verdict in options])
    states = drafter.examiner.states([(asked, proposal.text) for asked, proposal, _ in options])
    for name, is_so in ("plausible", verdicts != "weak"), ("right", verdicts == "right"):
        found[name] = Look(features, is_so), Look(features, is_so, states)
    return found


def _labelled(drafter: ReadingDrafter) -> Iterator[tuple[Examined, Labels]]:
    rows = read_rows([_FOLDER / "labels.tsv"])
    labels = {(row["text"], row["question"], row["key"]): row for row in rows}
    for path in sorted(_FOLDER.glob("texts/*.txt")):
        paragraphs = [each.text for each in paragraphs_of(path.read_text(encoding="utf-8"))]
        passage, questions = drafter.overgenerate(paragraphs, Limits())
        known = {q: its for q in questions if (its := labels.get((path.stem, q.stem, q.key.text)))}
        describer = Describer(passage, questions)
        glances = {each: describer.describe(each) for each in known}
        for each in drafter.examiner.examine(passage, questions, glances):
            yield each, known[each.asked]


if __name__ == "__main__":
    main()
