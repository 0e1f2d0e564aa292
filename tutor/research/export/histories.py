"""Read a cohort's sessions and answers, some learners at a time.

A learner's history is never split, since a follow-up or a check may be anywhere in it. Learners
go in the order of their pseudonyms, which says nothing of who they are.
"""

from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from django.db.models import Count, Exists, OuterRef

from tutor.practice.models import Session
from tutor.practice.sql import listed
from tutor.research.cohorts import Cohort
from tutor.research.export.columns import Column, looked_up, select, sorted_by, taken
from tutor.research.export.schema import Type

_ANSWERS_AT_ONCE, _LEARNERS_AT_ONCE = 20_000, 500

_SESSIONS = {
    "session": (Type.INTEGER, "e.id"),
    "user": (Type.INTEGER, "e.learner_id"),
    "purpose": (Type.STRING, "e.purpose"),
    "topic": (Type.TEXT, "e.topic"),
    "started_at": (Type.DATETIME, "e.started_at"),
    "active_at": (Type.DATETIME, "e.active_at"),
    "ended_at": (Type.DATETIME, "e.ended_at"),
    "length": (Type.INTEGER, "e.length"),
    "session_number": (Type.INTEGER, "(SELECT number FROM studies_visit WHERE session_id = e.id)"),
}
_FIRST_GRADE = "SELECT was_correct FROM practice_regrade WHERE answer_id = s.id ORDER BY id LIMIT 1"
_ANSWERS = {
    "showing": (Type.INTEGER, "s.id"),
    "session": (Type.INTEGER, "s.session_id"),
    "position": (Type.INTEGER, "s.position"),
    "version_id": (Type.INTEGER, "s.version_id"),
    "mode": (Type.STRING, "s.mode"),
    "option_ids": (Type.ARRAY, "s.option_ids"),
    "responses": (Type.ARRAY, "a.responses"),
    "correct": (Type.BOOLEAN, "a.is_correct"),
    "correct_then": (Type.BOOLEAN, f"coalesce(({_FIRST_GRADE}), a.is_correct)"),
    "unseen": (Type.BOOLEAN, "s.is_unseen"),
    "reason": (Type.STRING, "s.reason"),
    "follows": (Type.INTEGER, "s.follows_id"),
    "match": (Type.STRING, 's."match"'),
    "condition": (Type.TEXT, "s.condition"),
    "displayed_at": (Type.DATETIME, "s.displayed_at"),
    "answered_at": (Type.DATETIME, "a.answered_at"),
    "time_zone": (Type.STRING, "a.time_zone"),
    "local_day": (Type.DATE, "a.local_day"),
    "latency_ms": (Type.INTEGER, "a.latency_ms"),
    "first_language": (Type.STRING, "a.first_language"),
    "origin": (Type.STRING, "a.origin"),
}
_IN_SESSIONS = """FROM practice_showing s JOIN practice_answer a ON a.showing_id = s.id
WHERE s.session_id IN ({sessions}) AND a.origin IN ({origins})"""


class Batch(NamedTuple):
    cohort: Cohort
    pseudonyms: dict[int, str]  # by the learner's id, in order
    size: int  # about as many as its answers


def batches_of(cohort: Cohort) -> Iterator[Batch]:
    sizes = dict(cohort.sessions().values_list("learner").annotate(Count("showings")))
    some, size = {}, 0
    for learner, pseudonym in sorted(cohort.pseudonyms().items(), key=lambda each: each[1]):
        some[learner], size = pseudonym, size + sizes.get(learner, 0)
        if size >= _ANSWERS_AT_ONCE or len(some) >= _LEARNERS_AT_ONCE:
            yield Batch(cohort, some, size)
            some, size = {}, 0
    if some:
        yield Batch(cohort, some, size)


def read_histories(batch: Batch) -> tuple[dict[str, Column], dict[str, Column]]:
    """The sessions and the answers, of any day. They still have the database's own ids."""
    # From the learners' sessions and not the cohort's, which would all be read for each batch.
    is_in_cohort = Exists(batch.cohort.sessions().filter(pk=OuterRef("pk")))
    theirs = Session.objects.filter(is_in_cohort, learner__in=batch.pseudonyms)
    ids = listed(theirs.values_list("pk", flat=True))
    sessions = select(_SESSIONS, f"FROM practice_session e WHERE e.id IN ({ids})")
    users, pseudonyms = pa.array(batch.pseudonyms.keys()), pa.array(batch.pseudonyms.values())
    sessions["learner"] = looked_up(sessions["user"], users, pseudonyms)
    sessions["rank"] = pc.index_in(sessions["user"], users)

    origins = ", ".join(f"'{each}'" for each in batch.cohort.filters.origins)
    answers = select(_ANSWERS, _IN_SESSIONS.format(sessions=ids, origins=origins))
    whose = {name: sessions[name] for name in ("user", "learner", "rank", "session_number")}
    answers |= taken(whose, pc.index_in(answers["session"], sessions["session"]))
    return (
        sorted_by(sessions, "rank", "started_at", "session"),
        sorted_by(answers, "rank", "answered_at", "position"),
    )
