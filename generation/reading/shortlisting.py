"""Sift a passage's questions by what can be seen without a model."""

from collections import defaultdict
from collections.abc import Sequence

from generation.logistic import Calibration, Features
from generation.reading.asking import Asked
from generation.reading.features import Describer
from generation.reading.passage import Passage

_KEYS_A_SENTENCE = 4


def shortlist(
    passage: Passage, questions: Sequence[Asked], sound: Calibration, least: float
) -> dict[Asked, Features]:
    """The best question for each of a few keys in a sentence, with its features.

    Flawed ones need a `least` of 0.
    """
    describer = Describer(passage, questions)
    glances = {each: describer.describe(each) for each in questions if not (least and each.flaw)}
    chance = {each: sound.predict(glance) for each, glance in glances.items()}
    kept: dict[tuple[int, int], list[Asked]] = defaultdict(list)
    for each in sorted(chance, key=lambda each: -_priority(each, chance[each])):
        others = kept[passage.evidence(each.fact.statement)]
        is_new = all(other.key.head.text != each.key.head.text for other in others)
        if chance[each] >= least and is_new and len(others) < _KEYS_A_SENTENCE:
            others.append(each)
    return {each: glances[each] for its in kept.values() for each in its}


def _priority(asked: Asked, chance: float) -> float:
    """Names, dates and numbers are what teachers most often ask for."""
    is_usual = asked.key.is_name or any(each.pos == "NUM" for each in asked.key.words)
    return chance / (2 if asked.flaw else 1) + is_usual / 2
