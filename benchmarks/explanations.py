"""Are built explanations true, and are they about the option that was chosen?

A model that had not seen the tables labels the sheet that `--sheet` prints. `data/` keeps its
labels by a fingerprint of the sentence, the option and the explanation, so that a label is never
counted for words that its reader did not see.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import validity
from benchmarks.report import Figure, arguments, report, share
from clozewise import environment
from generation.shelves import Shelves
from itembank.content import GAP, Content, Kind, Role, fingerprint
from itembank.explaining.explainer import Explainer, explainer_in
from itembank.explaining.parts import Mistake, Parts
from itembank.files.tsv import read_tsv

_KINDS, _OF_EACH = (Kind.PREPOSITION, Kind.VOCABULARY), 100
_LANGUAGES = ("ar", "de", "es", "fr", "ja", "ru", "tr", "zh")
_LABELS = Path(__file__).parent / "data/explanations.tsv"


class Case(NamedTuple):
    kind: Kind
    mistake: Mistake
    explanation: Parts

    @property
    def columns(self) -> tuple[str, str, str]:
        stem, key = self.mistake.stem, self.mistake.key
        sentence = " ".join(stem.replace(GAP, f"[{key}]").split())
        return sentence, self.mistake.chosen, " / ".join(self.explanation.lines)

    @property
    def id(self) -> str:
        return fingerprint(" ".join(self.columns))


def case_of(kind: Kind, content: Content, explainer: Explainer) -> Case:
    """The sentence seeds the choice of a wrong option and of the learner's first language."""
    random = Random(fingerprint(content.stem))
    chosen = random.choice(sorted(content.texts(Role.DISTRACTOR)))
    usage = content.practises.usage if content.practises else None
    mistake = Mistake(content.stem, content.key, chosen, usage, random.choice(_LANGUAGES))
    return Case(kind, mistake, explainer.explain(mistake))


def sample(data: Path, shelves: Shelves) -> list[Case]:
    """The second hundred of each kind. The first was read, and the tables were mended by it."""
    explainer = explainer_in(shelves.fixtures)
    return [
        case_of(kind, draft.content, explainer)
        for kind in _KINDS
        for draft in validity.sample(data, shelves, kind)[_OF_EACH : 2 * _OF_EACH]
    ]


def measure(cases: Sequence[Case], labels_path: Path) -> Iterator[Figure]:
    """The labels' columns are `id`, `false` and `specific`, the last two 0 or 1."""
    labels = {row["id"]: row for row in read_tsv(labels_path)}
    groups = {"": cases} | {f"{kind}_": [c for c in cases if c.kind == kind] for kind in _KINDS}
    for prefix, group in groups.items():
        if rows := [labels[case.id] for case in group if case.id in labels]:
            for name in ("false", "specific"):
                yield share(prefix + name, sum(row[name] == "1" for row in rows), len(rows))
        parts = [case.explanation for case in group]
        yield share(f"{prefix}explains_the_key", sum(bool(p.rule) for p in parts), len(parts))
        yield share(
            f"{prefix}explains_the_option", sum(bool(p.contrast) for p in parts), len(parts)
        )
    yield share("sample_with_labels", sum(case.id in labels for case in cases), len(cases))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sheet", action="store_true", help="Print the sample for its reader.")
    given = parser.parse_args()
    cases = sample(given.data, replace(environment.shelves(), corpora=given.data / "none"))
    if not given.sheet:
        report(measure(cases, _LABELS))
        return
    print("id", "sentence", "chosen", "explanation", sep="\t")
    for case in cases:
        print(case.id, *case.columns, sep="\t")


if __name__ == "__main__":
    main()
