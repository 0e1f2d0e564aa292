"""Experts' judgements, as in Lee, Sturgeon and Luo (2016), section 4.3."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from tutor.studies.design.materials import Material, Place, TooFewItemsError, distinct

# By the number that stands for the band in a mean.
GRADE_BANDS = {
    2: "Grades 1–3",
    5: "Grades 4–6",
    8: "Grades 7–9",
    11: "Grades 10–12",
    13: "Above grade 12",
}


class Verdict(StrEnum):
    RIGHT = "right"
    PLAUSIBLE = "plausible"
    SOMEWHAT = "somewhat plausible"
    OBVIOUS = "obviously wrong"


class Judgement(NamedTuple):
    option: int
    verdict: str
    is_close: bool | None  # in meaning to the word that fits; not asked of one judged right

    @property
    def is_right(self) -> bool:
        return self.verdict == Verdict.RIGHT


def items_to_rate(
    materials: Sequence[Material], random: Random, *, length: int, with_spares: bool
) -> list[Place]:
    """No usage has a second sentence before every usage has one."""
    shuffled = distinct(random.sample(materials, len(materials)))
    if len(shuffled) < length:
        raise TooFewItemsError(
            f"The experts are to rate {length} items, and these have {len(shuffled)} sentences."
        )
    so_far = Counter[object]()

    def turn(material: Material) -> int:
        subject = material.usage or material.fingerprint
        so_far[subject] += 1
        return so_far[subject]

    return [
        Place(each, [each.key, *each.wrong] if with_spares else each.usual_options, family)
        for family, each in enumerate(sorted(shuffled, key=turn)[:length], 1)
    ]
