"""Estimate items' difficulties from real learners' first sight of them in a class."""

import json
from collections.abc import Collection, Iterable
from itertools import batched, groupby

from django.db.models import Exists, F, OuterRef

from itembank.difficulty import starting_difficulty
from itembank.models import ItemVersion
from itembank.transactions import writing
from tutor.practice.ability import calibrated
from tutor.practice.models import Recheck, Showing
from tutor.practice.rechecks import CHECKS_AT_ONCE, IS_FIRST_CHOICE, work_through
from tutor.practice.sql import run

MOST_ANSWERS = 500  # an item's latest, which place it to about 0.14 logits, a quarter of a level

_LEAST_CHANGE = 0.01
# Only a class's answers are ever counted, which leaves out studies. Subqueries stand in for joins,
# so that neither database reads beyond the latest showings.
_LATEST = f"""
SELECT latest.id, a.ability, a.is_correct, latest.option_ids FROM (
    SELECT s.id, s.option_ids FROM practice_showing s
    WHERE s.version_id = %(version)s AND {IS_FIRST_CHOICE} AND s.counted_as_right IS NOT NULL
    AND coalesce((SELECT origin = 'real' FROM practice_answer WHERE showing_id = s.id), false)
    ORDER BY s.id DESC LIMIT %(most)s
) AS latest CROSS JOIN practice_answer a WHERE a.showing_id = latest.id"""
# An edit meanwhile has given it a new starting value, which the next run begins from.
_STORE = """
UPDATE itembank_item SET difficulty = %(difficulty)s
WHERE id = %(item)s AND current_id = %(version)s"""


def recalibrate_items() -> None:
    """Those whose answers have changed since the last time, and those that an edit has reset."""
    work_through(Recheck.Purpose.DIFFICULTY, lambda noted: _recalibrate({v for v, _ in noted}))
    for versions in batched(_reset_by_edits(), CHECKS_AT_ONCE):
        _recalibrate(versions)


def _reset_by_edits() -> list[int]:
    """A new level, or a sentence put back, starts an item afresh. Its answers still hold."""
    sentence = {"version__item": OuterRef("item"), "version__fingerprint": OuterRef("fingerprint")}
    counted = Showing.objects.filter(counted_as_right__isnull=False, **sentence)
    edited = ItemVersion.objects.filter(Exists(counted), number__gt=1, item__current=F("pk"))
    rows = edited.values_list("pk", "level", "fingerprint", "item__difficulty")
    return [
        version
        for version, level, fingerprint, difficulty in rows.iterator()
        if difficulty == starting_difficulty(level, fingerprint)
    ]


def _recalibrate(changed_versions: Collection[int]) -> None:
    noted = ItemVersion.objects.filter(pk__in=changed_versions)
    of_current_sentences = ItemVersion.objects.filter(
        item__in=noted.values("item"), fingerprint=F("item__fingerprint")
    )
    rows = of_current_sentences.order_by("item_id").values_list(
        "item", "item__current", "item__current__level", "fingerprint", "item__difficulty", "pk"
    )
    changed = []
    for (item, current, level, sentence, old), versions in groupby(rows, lambda row: row[:-1]):
        evidence = _evidence(version for *_, version in versions)
        new = calibrated(starting_difficulty(level, sentence), evidence)
        if abs(new - old) > _LEAST_CHANGE:
            changed.append({"item": item, "version": current, "difficulty": new})
    with writing():
        for values in changed:
            run(_STORE, values)


def _evidence(versions: Iterable[int]) -> list[tuple[float, bool, float]]:
    rows = [row for v in versions for row in run(_LATEST, {"version": v, "most": MOST_ANSWERS})]
    return [
        (ability, is_right, 1 / len(json.loads(shown)))
        for _, ability, is_right, shown in sorted(rows)[-MOST_ANSWERS:]
    ]
