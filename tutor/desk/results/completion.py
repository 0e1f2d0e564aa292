"""Who has done an assignment, read from the tallies."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.classes.members import Member
from tutor.classes.models import Assignment, Classroom
from tutor.practice.assignments import Standing, refresh_totals
from tutor.practice.models import AssignmentTally
from tutor.practice.retention import Rate
from tutor.practice.sql import listed, run

# Learners are counted by how far they are, so that a long list of assignments reads few rows.
_BY_PROGRESS = """
SELECT assignment_id, done, count(*), sum(correct) FROM practice_assignmenttally
WHERE assignment_id IN ({assignments}) AND learner_id + 0 IN ({learners})
GROUP BY assignment_id, done"""


class Completion(NamedTuple):
    assignment: Assignment
    questions: int
    learners: int
    finished: int
    begun: int  # but not finished
    rate: Rate

    @property
    def not_begun(self) -> int:
        return self.learners - self.finished - self.begun


def completions(
    classroom: Classroom, assignments: Sequence[Assignment], learners: Sequence[int]
) -> list[Completion]:
    """`learners` are all of the class's."""
    if not assignments:
        return []
    totals = refresh_totals(classroom, assignments, learners)
    finished, begun = dict.fromkeys(totals, 0), dict.fromkeys(totals, 0)
    rates = {id_: Rate() for id_ in totals}
    query = _BY_PROGRESS.format(assignments=listed(totals), learners=listed(learners))
    for id_, done, count, right in run(query, {}):
        (finished if done >= totals[id_] else begun)[id_] += count
        rates[id_] += Rate(right, done * count)
    return [
        Completion(a, totals[a.pk], len(learners), finished[a.pk], begun[a.pk], rates[a.pk])
        for a in assignments
    ]


def standings(completion: Completion, members: Sequence[Member]) -> list[tuple[Member, Standing]]:
    """Those with the most left to do come first."""
    assignment, total = completion.assignment, completion.questions
    rows = AssignmentTally.objects.filter(assignment=assignment)
    found = {
        learner: Standing(assignment, done, total, right)
        for learner, done, right in rows.values_list("learner", "done", "correct")
    }
    nothing = Standing(assignment, 0, total, 0)
    return sorted(((m, found.get(m.id, nothing)) for m in members), key=lambda row: row[1].done)
