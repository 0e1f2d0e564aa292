"""What a learner is told after a mistake. It needs no model, no query and no stored copy."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from itembank.content import GAP, PARTS_OF_SPEECH, fingerprint
from itembank.explaining.forms import Forms
from itembank.explaining.parts import Highlighted, Mistake, Parts
from itembank.explaining.prepositions import Prepositions
from itembank.explaining.vocabulary import Vocabulary

_QUOTED_WORDS = 2


class Explainer:
    def __init__(self, folder: Path) -> None:
        forms = Forms(folder / "forms.tsv")
        self.prepositions = Prepositions(folder, forms)
        self._vocabulary = Vocabulary(folder, forms)

    def explain(self, mistake: Mistake) -> Parts:
        """Empty unless the stem has one gap, in place of a whole word."""
        before, _, after = mistake.stem.partition(GAP)
        if mistake.stem.count(GAP) != 1 or before[-1:].isalnum() or after[:1].isalnum():
            return Parts()
        is_a_word = mistake.usage and mistake.usage.head in PARTS_OF_SPEECH
        if mistake.key in self.prepositions and not is_a_word:
            parts = self.prepositions.explain(mistake)
        else:
            parts = self._vocabulary.explain(mistake)
        if fingerprint(parts.example) == fingerprint(before + mistake.key + after):
            parts = replace(parts, example="")
        return replace(parts, pattern=parts.pattern or _quote(mistake))


@cache
def explainer_in(fixtures: Path) -> Explainer:
    return Explainer(fixtures / "explanations")


def _quote(mistake: Mistake) -> Highlighted:
    """The words around the gap, which are right whatever their sense."""
    before, _, after = mistake.stem.partition(GAP)
    left, right = before.split(" "), after.split(" ")  # each has a piece that touches the gap
    kept = _QUOTED_WORDS + 1
    return Highlighted(
        "… " * (len(left) > kept) + " ".join(left[-kept:]),
        mistake.key,
        " ".join(right[:kept]) + " …" * (len(right) > kept),
    )
