"""Raise an alert for an item whose statistics look wrong, once for each version and cause."""

import json
from collections import defaultdict
from collections.abc import Collection

from django.db.models import F

from itembank.models import Item, ItemVersion
from tutor.classes.models import Classroom
from tutor.practice.alerts import keeper_of
from tutor.practice.models import Alert, Recheck, Showing
from tutor.practice.rechecks import IS_FIRST_CHOICE, Subject, work_through
from tutor.practice.sql import listed, run
from tutor.practice.suspicion import FEWEST_ANSWERS, Pick, never_picked, preferred_by_the_strong

# From a class's learners to their showings, so that other classes' answers are never read.
# SQLite takes CROSS JOIN as the order in which to read the tables, and "+ 0" rules out an index.
_PICKS = f"""
SELECT v.id, a.ability, s.option_ids, a.responses
FROM practice_learnertally t CROSS JOIN itembank_itemversion v
CROSS JOIN practice_showing s CROSS JOIN practice_answer a
WHERE t.classroom_id = %(class)s AND v.id IN ({{versions}})
AND s.learner_id = t.learner_id AND s.fingerprint = v.fingerprint AND s.version_id + 0 = v.id
AND {IS_FIRST_CHOICE} AND a.showing_id = s.id AND a.origin = 'real'
AND (SELECT classroom_id FROM practice_session WHERE id = s.session_id) = %(class)s
ORDER BY s.id"""


def find_suspect_items() -> None:
    """Among those whose answers have changed since the last time."""
    work_through(Recheck.Purpose.SUSPICION, _raise_alerts)


def reconsider(versions: Collection[int]) -> None:
    """At once, in every class that has met them."""
    shown = Showing.objects.filter(version__in=versions, session__classroom__isnull=False)
    _raise_alerts(set(shown.values_list("version", "session__classroom").distinct()))


def _raise_alerts(subjects: Collection[Subject]) -> None:
    """From real learners' first sight, in one class, of each item as it now is."""
    live = ItemVersion.objects.filter(item__status=Item.Status.APPROVED, item__current=F("pk"))
    versions = live.in_bulk({version for version, _ in subjects})
    by_class = defaultdict(list)
    for version, classroom_id in subjects:
        if version in versions:
            by_class[classroom_id].append(version)
    found = []
    for classroom in Classroom.objects.filter(pk__in=by_class, is_archived=False).order_by("pk"):
        for version, picks in sorted(_picks(classroom, by_class[classroom.pk]).items()):
            if len(picks) >= FEWEST_ANSWERS:
                found += _suspicions(versions[version], classroom, picks)
    Alert.objects.bulk_create(found, ignore_conflicts=True, batch_size=500)


def _picks(classroom: Classroom, versions: list[int]) -> dict[int, list[Pick]]:
    picks = defaultdict(list)
    query = _PICKS.format(versions=listed(versions))
    for version, ability, shown, responses in run(query, {"class": classroom.pk}):
        picks[version].append(Pick(ability, json.loads(shown), json.loads(responses)[0]["option"]))
    return picks


def _suspicions(version: ItemVersion, classroom: Classroom, picks: list[Pick]) -> list[Alert]:
    details = {
        Alert.Cause.PREFERRED: preferred_by_the_strong(version.options, picks),
        Alert.Cause.UNPICKED: never_picked(version.options, picks),
    }
    if not any(details.values()) or version.item.forks.filter(bank__classrooms=classroom):
        return []
    keeper = keeper_of(version.item, classroom)
    return [
        Alert(classroom=keeper, version=version, cause=cause, detail=text)
        for cause, text in details.items()
        if text
    ]
