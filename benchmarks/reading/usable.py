"""How many of a text's best questions could a teacher use unedited?

A model that saw neither the keys nor the generator labelled the sheet that
`python -m benchmarks.reading.usable DATA_DIR` prints. `data/` keeps its labels by fingerprint,
since the texts are not ours to ship.
"""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from statistics import fmean

from benchmarks.reading.samples import fairy_tales, questions_on
from benchmarks.report import Figure, share
from benchmarks.texts import corpus_lines, first_words
from clozewise import environment
from generation.drafts import Draft
from generation.reading.askers import Asker
from generation.shelves import Shelves
from itembank.content import fingerprint

_LABELS = Path(__file__).parents[1] / "data/reading-usable.tsv"
_BEST, _EACH, _WORDS = 8, 10, 700
_TUNED_TALES, _TUNED_LINES = 8, 10_000  # the generator was written with these in view
_OPENING = re.compile(r"[A-Z][^.]{0,60} \([^)]*\),? (?:is|was) (?:a|an|the) ")  # of an article
_LETTERS = "abcd"


def held_out(data: Path) -> dict[str, list[str]]:
    """The openings of ten fairy tales and of ten encyclopedia articles."""
    tales = islice(fairy_tales(data), _TUNED_TALES, _TUNED_TALES + _EACH)
    stories = [first_words(iter(re.split(r"(?<=\n\n)", each.text)), _WORDS) for each in tales]
    lines = islice(corpus_lines(data, "wikipedia"), _TUNED_LINES, None)
    articles = (each + first_words(lines, 400) for each in lines if _OPENING.match(each))
    return {"stories": stories, "articles": [*islice(articles, 0, 5 * _EACH, 5)]}


def measure(data: Path, shelves: Shelves, scratch: Path) -> Iterator[Figure]:
    with _LABELS.open(encoding="utf-8") as file:
        labels = {row["item"]: row for row in csv.DictReader(file, delimiter="\t")}
    texts = held_out(data)
    every_text = [text for its in texts.values() for text in its]
    for asker in ("", *Asker):
        made = {text: questions_on(text, shelves, asker=asker) for text in every_text}
        faults = {text: [_fault(d, labels) for d in its[:_BEST]] for text, its in made.items()}
        for name, some in ({asker: every_text} if asker else {"all": every_text, **texts}).items():
            counts = Counter(fault for text in some for fault in faults[text])
            labelled = counts.total() - counts["unlabelled"]
            usable = share(f"usable_{name}".removesuffix("_all"), counts.pop("none", 0), labelled)
            yield usable._replace(note=f"{usable.note}; {dict(counts.most_common())}")
            rates = [400 * len(made[text]) / len(text.split()) for text in some]
            yield Figure(f"per_400_words_{name}", fmean(rates), f"fewest {min(rates):.1f}")


def _fault(draft: Draft, labels: Mapping[str, Mapping[str, str]]) -> str:
    if not (row := labels.get(_name(draft))):
        return "unlabelled"
    key = _LETTERS[sorted(draft.content.all_texts).index(draft.content.key)]
    if row["fault"] != "none":
        return row["fault"]
    if row["right"] != key:
        return "two right" if key in row["right"] else "wrong key"
    return "implausible option" if row["implausible"] else "none"


def _name(draft: Draft) -> str:
    return fingerprint(" ".join([draft.content.stem, *sorted(draft.content.all_texts)]))


def print_sheet(data: Path) -> None:
    for text in (text for its in held_out(data).values() for text in its):
        print("===== PASSAGE", text, "--- QUESTIONS", sep="\n")
        best = (questions_on(text, environment.shelves(), asker=a)[:_BEST] for a in ("", *Asker))
        for name, draft in sorted({_name(d): d for its in best for d in its}.items()):
            options = map("{}) {}".format, _LETTERS, sorted(draft.content.all_texts), strict=False)
            print(name, draft.content.stem, "\n  ", *options)


if __name__ == "__main__":
    print_sheet(Path(sys.argv[1]))
