"""Read and write what is derived from a learner's answers."""

import json
from dataclasses import fields
from datetime import date

from tutor.practice.ability import NEW_SKILL, Belief
from tutor.practice.memory import Memory
from tutor.practice.progress import Outcome, Pending, Progress, after_answer
from tutor.practice.sql import for_update, run

_MEMORY_FIELDS = [field.name for field in fields(Memory)]
_COLUMNS = [f"{n}_id" if n in {"usage", "pattern", "answer"} else n for n in _MEMORY_FIELDS]
MEMORY_COLUMNS = ", ".join(_COLUMNS)

_READ_MEMORIES = f"""SELECT {MEMORY_COLUMNS} FROM practice_storedmemory
WHERE learner_id = %(learner)s AND usage_id IN (%(usage)s, %(followed)s)"""
_WRITE_MEMORY = f"""INSERT INTO practice_storedmemory (learner_id, {MEMORY_COLUMNS})
VALUES (%(learner)s, {", ".join(f"%({name})s" for name in _MEMORY_FIELDS)})
ON CONFLICT (learner_id, usage_id)
DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS[2:])}"""
_READ_SKILL = """SELECT mean, variance FROM practice_skill
WHERE learner_id = %(learner)s AND pattern_id = %(pattern)s"""
_WRITE_SKILL = """INSERT INTO practice_skill (learner_id, pattern_id, mean, variance, practised_on)
VALUES (%(learner)s, %(pattern)s, %(mean)s, %(variance)s, %(day)s)
ON CONFLICT (learner_id, pattern_id) DO UPDATE
SET mean = excluded.mean, variance = excluded.variance, practised_on = excluded.practised_on"""
_WRITE_PROGRESS = """INSERT INTO practice_storedprogress (learner_id, state)
VALUES (%(learner)s, %(state)s) ON CONFLICT (learner_id) DO """


def read_progress(learner: int, lock: bool = False) -> Progress | None:
    query = "SELECT state FROM practice_storedprogress WHERE learner_id = %(learner)s "
    rows = run(query + (for_update() if lock else ""), {"learner": learner})
    if not rows:
        return None
    state = json.loads(rows[0][0])
    state["ability"] = Belief(*state["ability"])
    state["day"] = state["day"] and date.fromisoformat(state["day"])
    state["pending"] = tuple(Pending(*each) for each in state["pending"])
    return Progress(**state)


def write_progress(learner: int, progress: Progress, if_new: bool = False) -> None:
    state = json.dumps({name: getattr(progress, name) for name in progress.__slots__}, default=str)
    action = "NOTHING" if if_new else "UPDATE SET state = excluded.state"
    run(_WRITE_PROGRESS + action, {"learner": learner, "state": state})


def learn_from(learner: int, progress: Progress, outcome: Outcome) -> tuple[Progress, float]:
    """Store what the answer changes. Returns the new progress, and the ability believed before."""
    subject = {"learner": learner, "pattern": outcome.pattern, "usage": outcome.usage}
    skill = next((Belief(*row) for row in run(_READ_SKILL, subject)), NEW_SKILL)
    rows = run(_READ_MEMORIES, subject | {"followed": outcome.followed_usage})
    ability = progress.ability.mean + skill.mean
    progress, skill, memories = after_answer(
        progress, skill, {r[0]: Memory(*r) for r in rows}, outcome
    )
    write_progress(learner, progress)
    if outcome.pattern:
        run(_WRITE_SKILL, subject | skill._asdict() | {"day": outcome.day})
    for memory in memories:
        run(
            _WRITE_MEMORY,
            {name: getattr(memory, name) for name in _MEMORY_FIELDS} | {"learner": learner},
        )
    return progress, ability
