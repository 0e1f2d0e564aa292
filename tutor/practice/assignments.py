"""How far learners have got with assignments.

In a fixed one, an answer to any version of an item counts, wherever it was given, except in a
study. In an adaptive one, every answer in its sittings counts.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from itembank.transactions import writing
from tutor.classes.classrooms import lock
from tutor.classes.models import Assignment, Classroom
from tutor.practice.models import AssignmentTally
from tutor.practice.retention import Rate
from tutor.practice.sql import IS_EVERYDAY, listed, run, upsert

# SQLite takes CROSS JOIN as the order in which to read the tables.
_SENTENCES = """
SELECT assigned.assignment_id, i.id, v.fingerprint
FROM ({items}) AS assigned CROSS JOIN itembank_item i CROSS JOIN itembank_itemversion v
WHERE i.id = assigned.item_id AND i.status = 'approved' AND v.item_id IN (i.id, i.forked_from_id)"""
_ANSWERS_TO_SENTENCES = f"""
SELECT s.learner_id, s.fingerprint, a.is_correct
FROM practice_showing s CROSS JOIN practice_answer a
WHERE s.learner_id IN ({{learners}}) AND s.fingerprint IN ({{sentences}}) AND a.showing_id = s.id
AND {IS_EVERYDAY} ORDER BY a.showing_id"""
# "+ 0" keeps it from reading every sitting of these learners.
_ANSWERS_IN_SITTINGS = """
SELECT e.assignment_id, e.learner_id, a.is_correct
FROM practice_session e CROSS JOIN practice_showing s CROSS JOIN practice_answer a
WHERE e.assignment_id IN ({assignments}) AND e.learner_id + 0 IN ({learners})
AND s.session_id = e.id AND a.showing_id = s.id ORDER BY a.showing_id"""

type _Sentences = list[tuple[int, int, str]]  # an assignment, an item, one of its fingerprints


class Standing(NamedTuple):
    assignment: Assignment
    done: int
    total: int
    correct: int  # at the first try

    @property
    def is_done(self) -> bool:
        return 0 < self.total <= self.done

    @property
    def rate(self) -> Rate:
        return Rate(self.correct, self.done)


def items_sql(assignments: Iterable[int]) -> str:
    """Their chosen items or their texts', of any status, with a class's forks for the originals."""
    which = f"a.id IN ({listed(assignments)})"
    return f"""
    SELECT chosen.assignment_id, coalesce((SELECT f.id FROM itembank_item f
        WHERE f.forked_from_id = chosen.item_id AND f.bank_id = (
            SELECT own_bank_id FROM classes_classroom WHERE id = chosen.classroom_id
        )), chosen.item_id) AS item_id
    FROM (
        SELECT a.id AS assignment_id, a.classroom_id, l.item_id FROM classes_assignment a
        JOIN classes_assignment_items l ON l.assignment_id = a.id WHERE {which}
        UNION ALL
        SELECT a.id, a.classroom_id, t.id FROM classes_assignment a
        JOIN itembank_item t ON t.passage_id = a.passage_id
        WHERE {which} AND (a.size IS NULL OR a.is_adaptive) AND NOT t.is_reserve
    ) AS chosen"""


def standings_of(learner: int, assignments: Sequence[Assignment]) -> list[Standing]:
    """Straight from the answers."""
    sentences = _sentences(assignments)
    totals, results = _totals(assignments, sentences), _results(assignments, sentences, [learner])
    return [
        Standing(each, len(found), totals[each.pk], sum(found))
        for each in assignments
        for found in [results.get((each.pk, learner), [])]
    ]


def recount(assignments: Sequence[Assignment], learners: Collection[int]) -> None:
    """Store the standings of these learners, who have just answered."""
    results = _results(assignments, _sentences(assignments), learners)
    rows = [(*whose, len(found), sum(found)) for whose, found in sorted(results.items())]
    upsert("practice_assignmenttally", ("assignment_id", "learner_id"), ("done", "correct"), rows)


def refresh_totals(
    classroom: Classroom, assignments: Sequence[Assignment], learners: Collection[int]
) -> dict[int, int]:
    """Each one's number of questions. Any whose items or learners have changed is counted anew.

    Looking for changes here spares every function that edits an item from knowing of assignments.
    """
    sentences = _sentences(assignments)
    contents = defaultdict(list)
    for assignment, *sentence in sorted(sentences):
        contents[assignment].append(sentence)
    changed, everybody = [], sorted(learners)
    for each in assignments:
        counted = repr((each.size, contents[each.pk], everybody)).encode()
        if each.counted_for != (digest := hashlib.blake2b(counted, digest_size=16).hexdigest()):
            each.counted_for = digest
            changed.append(each)
    if changed:
        with writing():
            lock(classroom)
            AssignmentTally.objects.filter(assignment__in=changed).delete()
            recount(changed, learners)
            Assignment.objects.bulk_update(changed, ["counted_for"])
    return _totals(assignments, sentences)


def _sentences(assignments: Sequence[Assignment]) -> _Sentences:
    fixed = [each.pk for each in assignments if not each.is_adaptive]
    return run(_SENTENCES.format(items=items_sql(fixed)), {}) if fixed else []


def _totals(assignments: Sequence[Assignment], sentences: _Sentences) -> dict[int, int]:
    items = defaultdict(set)
    for assignment, item, _ in sentences:
        items[assignment].add(item)
    return {a.pk: (a.size or 0) if a.is_adaptive else len(items[a.pk]) for a in assignments}


def _results(
    assignments: Sequence[Assignment], sentences: _Sentences, learners: Collection[int]
) -> dict[tuple[int, int], list[bool]]:
    """By assignment and learner, whether each answer that counts was right."""
    first_tries = defaultdict[tuple[int, int], dict[int, bool]](dict)
    asked_in = defaultdict(list)
    for assignment, item, fingerprint in sentences:
        asked_in[fingerprint].append((assignment, item))
    if asked_in:
        values = {f"s{n}": fingerprint for n, fingerprint in enumerate(asked_in)}
        query = _ANSWERS_TO_SENTENCES.format(
            learners=listed(learners), sentences=", ".join(f"%({name})s" for name in values)
        )
        for learner, fingerprint, is_correct in run(query, values):
            for assignment, item in asked_in[fingerprint]:
                first_tries[assignment, learner].setdefault(item, is_correct)
    results = {whose: list(tries.values()) for whose, tries in first_tries.items()}
    if sizes := {each.pk: each.size or 0 for each in assignments if each.is_adaptive}:
        query = _ANSWERS_IN_SITTINGS.format(assignments=listed(sizes), learners=listed(learners))
        for assignment, learner, is_correct in run(query, {}):
            if len(found := results.setdefault((assignment, learner), [])) < sizes[assignment]:
                found.append(is_correct)
    return results
