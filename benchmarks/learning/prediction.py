"""How well the ability model predicts each answer of ASSISTments 2009 from the earlier ones."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.report import Figure
from itembank.content import Level
from tutor.practice.ability import NEW_SKILL, Belief, calibrated, starting_ability, updated

type Log = list[tuple[str, str, str, bool]]  # learner, item, skill, result


def measure(data: Path) -> Iterator[Figure]:
    """Difficulties come from the training learners, by three runs of the periodic job."""
    training, test = (
        _read(data / f"logs/assistments09-{part}.tsv.gz") for part in ("train", "test")
    )
    difficulty: dict[str, float] = {}
    for _ in range(3):
        by_item = defaultdict(list)
        for (_, item, _, is_right), ability in zip(
            training, _replay(training, difficulty), strict=True
        ):
            by_item[item].append((ability, is_right, 0.0))
        difficulty = {item: calibrated(0, answers) for item, answers in by_item.items()}
    odds = [
        ability - difficulty.get(item, 0)
        for (_, item, _, _), ability in zip(test, _replay(test, difficulty), strict=True)
    ]
    yield Figure("auc", roc_auc_score([row[3] for row in test], odds), f"{len(test)} answers")


def _replay(log: Log, difficulty: Mapping[str, float]) -> Iterator[float]:
    """The ability believed before each answer. The answers were typed, so none is a guess."""
    general: defaultdict[str, Belief] = defaultdict(lambda: starting_ability(Level.B1))
    skills: defaultdict[tuple[str, str], Belief] = defaultdict(lambda: NEW_SKILL)
    for learner, item, skill, is_right in log:
        yield general[learner].mean + skills[learner, skill].mean
        general[learner], skills[learner, skill] = updated(
            general[learner], skills[learner, skill], difficulty.get(item, 0), is_right, guess=0
        )


def _read(path: Path) -> Log:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [(r["user_id"], r["item_id"], r["skill_id"], r["correct"] == "1") for r in rows]
