"""Add a batch of answers to a class's stored tallies, or take it out of them.

A showing remembers the result that was counted, so after a regrade only the difference is applied.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime
from typing import Any, NamedTuple

from itembank.content import LONGEST_OPTION
from itembank.marking import mark
from tutor.classes.models import Assignment, Classroom
from tutor.practice import assignments
from tutor.practice.models import (
    ChoiceTally,
    ConfusionTally,
    MistakeTally,
    UsageTally,
    WeekTally,
)
from tutor.practice.progress import joined
from tutor.practice.rechecks import note_changes
from tutor.practice.retention import Event
from tutor.practice.showings import stored_question
from tutor.practice.sql import listed, moment, run, upsert
from tutor.practice.tallies import LATEST, Changes, Given

_QUEUED = """
SELECT s.id, s.learner_id, a.local_day, a.answered_at, a.is_correct, s.counted_as_right,
    a.responses, u.id, CASE WHEN u.kind = 'preposition' THEN u.key END,
    (SELECT assignment_id FROM practice_session WHERE id = s.session_id),
    (SELECT coalesce(forked_from_id, id) FROM itembank_item WHERE id = v.item_id), v.fingerprint,
    CASE WHEN s.mode = 'typed' THEN v.stored_options END, v.stored_typing
FROM practice_showing s JOIN practice_answer a ON a.showing_id = s.id
JOIN itembank_itemversion v ON v.id = s.version_id LEFT JOIN itembank_usage u ON u.id = v.usage_id
WHERE s.id IN ({ids})"""
# From patterns to sentences to showings, so that the work does not grow with a learner's history.
# SQLite takes CROSS JOIN as the order in which to read the tables, and "+ 0" rules out an index.
_HISTORIES = """
SELECT s.id, s.learner_id, a.local_day, s.counted_as_right, s.is_unseen, u.id, u.pattern_id, s.mode
FROM (
    SELECT DISTINCT s.learner_id, (SELECT pattern_id FROM itembank_usage WHERE id = (
        SELECT usage_id FROM itembank_itemversion WHERE id = s.version_id)) AS pattern_id
    FROM practice_showing s WHERE s.id IN ({ids})
) AS met CROSS JOIN itembank_usage u CROSS JOIN itembank_itemversion v
CROSS JOIN practice_showing s CROSS JOIN practice_answer a
WHERE u.pattern_id = met.pattern_id AND v.usage_id = u.id AND s.learner_id = met.learner_id
AND s.fingerprint = v.fingerprint AND s.version_id + 0 = v.id AND a.showing_id = s.id
AND (SELECT classroom_id FROM practice_session WHERE id = s.session_id) = %(class)s
ORDER BY s.learner_id, a.answered_at, s.position"""
# In any class of these learners, since a sentence counts wherever it is answered.
_ASSIGNMENTS = """
WITH met AS (
    SELECT coalesce(i.forked_from_id, i.id) AS original, i.id
    FROM practice_showing s CROSS JOIN itembank_itemversion v CROSS JOIN itembank_item i
    WHERE s.id IN ({ids}) AND v.fingerprint = s.fingerprint AND i.id = v.item_id
), items AS (SELECT id FROM met UNION SELECT original FROM met)
SELECT * FROM classes_assignment
WHERE classroom_id IN (SELECT classroom_id FROM classes_enrolment WHERE learner_id IN ({learners}))
AND (id IN ({sat})
    OR id IN (SELECT assignment_id FROM classes_assignment_items
        WHERE item_id IN (SELECT * FROM items))
    OR passage_id IN (SELECT passage_id FROM itembank_item WHERE id IN (SELECT * FROM items)))"""
_LEARNERS = """
SELECT learner_id, correct, wrong, latest, answered_at FROM practice_learnertally
WHERE classroom_id = %(class)s AND learner_id IN ({learners})"""
_MARK_COUNTED = """
UPDATE practice_showing SET uncounted_in = NULL, counted_as_right = coalesce(id IN ({right}), false)
WHERE id IN ({ids})"""


class _Queued(NamedTuple):
    id: int
    learner: int
    day: date
    answered_at: datetime
    is_correct: bool
    counted_as_right: bool | None
    responses: str
    usage: int | None
    preposition: str | None
    assignment: int | None
    original: int
    fingerprint: str
    typed_options: str | None  # None if an option was chosen
    typing: str | None

    def given(self, is_correct: bool) -> Given:
        responses = json.loads(self.responses)
        texts, is_typed = [response["text"] for response in responses], bool(self.typed_options)
        names = [name[:LONGEST_OPTION] for name in self._names(texts) if name]
        mistakes = [(self.original, self.fingerprint, is_typed, name) for name in names]
        # A typed word that is no option may be anything, even right, so it is no confusion.
        is_stray = is_typed and not is_correct and texts[0] and not responses[0]["option"]
        subject = self.usage, None if is_stray else self.preposition
        return Given(self.learner, self.day, is_correct, joined(texts), *subject, mistakes)

    def _names(self, texts: list[str]) -> list[str]:
        if not self.typed_options:
            return texts
        marks = mark(stored_question("", self.typed_options, self.typing), texts)
        return [name for each in marks for name in (each.name, *each.slips)]


def count_answers(classroom: Classroom, showings: Collection[int]) -> None:
    """The caller holds the class's lock."""
    ids = listed(showings)
    queued = [_Queued(*row) for row in run(_QUEUED.format(ids=ids), {})]
    changes = Changes(classroom.today)
    for each in queued:
        changes.count_answer(each.given(each.is_correct), +1)
        if each.counted_as_right is not None:
            changes.count_answer(each.given(each.counted_as_right), -1)
    histories = run(_HISTORIES.format(ids=ids), {"class": classroom.pk})
    changes.count_retention(_events(histories, {each.id: each.is_correct for each in queued}), +1)
    changes.count_retention(_events(histories, {}), -1)
    _apply(classroom, changes)
    _count_for_learners(classroom, queued)
    learners = {each.learner for each in queued}
    sat = {each.assignment for each in queued if each.assignment}
    query = _ASSIGNMENTS.format(ids=ids, learners=listed(learners), sat=listed(sat))
    assignments.recount(list(Assignment.objects.raw(query)), learners)
    right = listed(each.id for each in queued if each.is_correct)
    run(_MARK_COUNTED.format(ids=ids, right=right), {})
    note_changes(classroom, showings)


def uncount_answers(classroom: Classroom, showings: Collection[int]) -> None:
    """Ones that were counted, in whole histories. The caller holds the class's lock."""
    ids = listed(showings)
    changes = Changes(classroom.today)
    for each in map(_Queued._make, run(_QUEUED.format(ids=ids), {})):
        changes.count_answer(each.given(bool(each.counted_as_right)), -1)
    histories = run(_HISTORIES.format(ids=ids), {"class": classroom.pk})
    changes.count_retention(_events(histories, {}), -1)
    _apply(classroom, changes)
    for model in (WeekTally, UsageTally, ChoiceTally, ConfusionTally, MistakeTally):
        model.objects.filter(classroom=classroom, correct=0, wrong=0).delete()
    note_changes(classroom, showings)


def _events(histories: list[Any], new_results: dict[int, bool]) -> list[Event]:
    """The answers as they were counted, and the new results on top."""
    return [
        Event(id_, learner, day, result, *rest)
        for id_, learner, day, counted, *rest in histories
        if (result := new_results.get(id_, counted)) is not None
    ]


def _apply(classroom: Classroom, changes: Changes) -> None:
    for table, keys, counts in (
        ("practice_weektally", ("whose", "monday", "measure"), changes.weeks),
        ("practice_usagetally", ("since", "usage_id"), changes.usages),
        ("practice_choicetally", ("since", "usage_id", "chosen"), changes.choices),
        ("practice_confusiontally", ("since", "preposition", "chosen"), changes.confusions),
        ("practice_mistaketally", ("item_id", "fingerprint", "is_typed", "name"), changes.mistakes),
    ):
        rows = [(classroom.pk, *key, *pair) for key, pair in counts.items() if any(pair)]
        upsert(table, ("classroom_id", *keys), ("correct", "wrong"), rows, adds=True)


def _count_for_learners(classroom: Classroom, queued: list[_Queued]) -> None:
    answers = defaultdict(list)
    for each in queued:
        answers[each.learner].append(each)
    query = _LEARNERS.format(learners=listed(answers))
    stored = {learner: rest for learner, *rest in run(query, {"class": classroom.pk})}
    rows = []
    for learner, new in answers.items():
        correct, wrong, latest, at = stored.get(learner) or (0, 0, "[]", new[0].answered_at)
        added, taken = [a.is_correct for a in new], [a.counted_as_right for a in new]
        results = dict(json.loads(latest)) | {a.id: a.is_correct for a in new}
        last = sorted(results.items())[-LATEST:]
        rows.append(
            (
                classroom.pk,
                learner,
                correct + added.count(True) - taken.count(True),
                wrong + added.count(False) - taken.count(False),
                json.dumps(last),
                sum(is_correct for _, is_correct in last),
                moment(max(at, *(a.answered_at for a in new))),
            )
        )
    values = ("correct", "wrong", "latest", "latest_correct", "answered_at")
    upsert("practice_learnertally", ("classroom_id", "learner_id"), values, rows)
