"""All that a tap needs to know of the showing that it answers, read in one query."""

from datetime import date, datetime
from typing import Annotated, NamedTuple, get_type_hints

from tutor.practice.catalogue import IS_LIVE_IN_CLASS
from tutor.practice.models import IDLE_LIMIT
from tutor.practice.sql import moment, run

_LARGEST_ID = 2**63 - 1
_IS_LIVE = IS_LIVE_IN_CLASS.format(own_bank="c.own_bank_id")


class Tapped(NamedTuple):
    """Each field has its SQL beside it. JSON comes as text, and SQLite gives 0 or 1 for a bool."""

    # The showing
    option_ids: Annotated[str, "s.option_ids"]
    mode: Annotated[str, "s.mode"]
    reason: Annotated[str, "s.reason"]
    is_unseen: Annotated[bool, "s.is_unseen"]
    is_latest: Annotated[
        bool,
        "s.position = (SELECT max(position) FROM practice_showing WHERE learner_id = %(learner)s)",
    ]
    # Its answer, if it has one already
    responses: Annotated[str | None, "a.responses"]
    is_correct: Annotated[bool | None, "a.is_correct"]
    # The earlier answer that it follows up
    follows: Annotated[int | None, "s.follows_id"]
    followed_day: Annotated[
        date | None, "(SELECT local_day FROM practice_answer WHERE showing_id = s.follows_id)"
    ]
    followed_usage: Annotated[
        int | None,
        """(SELECT usage_id FROM itembank_itemversion
        WHERE id = (SELECT version_id FROM practice_showing WHERE id = s.follows_id))""",
    ]
    # The version that was shown
    version: Annotated[int, "v.id"]
    stem: Annotated[str, "v.stem"]
    options: Annotated[str, "v.stored_options"]
    typing: Annotated[str | None, "v.stored_typing"]
    passage: Annotated[str | None, "v.passage_copy_id"]
    evidence_start: Annotated[int, "v.evidence_start"]
    evidence_end: Annotated[int, "v.evidence_end"]
    usage: Annotated[int | None, "v.usage_id"]
    pattern: Annotated[int | None, "(SELECT pattern_id FROM itembank_usage WHERE id = v.usage_id)"]
    head: Annotated[str | None, "(SELECT head FROM itembank_usage WHERE id = v.usage_id)"]
    lemma: Annotated[str | None, '(SELECT "key" FROM itembank_usage WHERE id = v.usage_id)']
    # Its item
    item: Annotated[int, "i.id"]
    bank: Annotated[int, "i.bank_id"]
    kind: Annotated[str, "i.kind"]
    difficulty: Annotated[float, "i.difficulty"]
    credit: Annotated[str, "i.credit"]
    is_live: Annotated[bool, f"i.current_id = v.id AND {_IS_LIVE}"]
    # The session
    session: Annotated[int, "e.id"]
    assignment: Annotated[int | None, "e.assignment_id"]
    answered: Annotated[int, "e.answered"]
    length: Annotated[int, "e.length"]
    banks: Annotated[str, "e.banks"]
    topic: Annotated[str, "e.topic"]
    scope: Annotated[str, "e.scope"]
    is_open: Annotated[bool, "e.ended_at IS NULL AND e.active_at >= %(idle_since)s"]
    # Its class, which a guest has not
    classroom: Annotated[int | None, "e.classroom_id"]
    own_bank: Annotated[int | None, "c.own_bank_id"]
    zone: Annotated[str | None, "c.time_zone"]


_COLUMNS = [hint.__metadata__[0] for hint in get_type_hints(Tapped, include_extras=True).values()]
# Subqueries stand in for more joins, which PostgreSQL takes longer to plan than to run.
_READ = f"""
SELECT {", ".join(_COLUMNS)}
FROM practice_showing s
JOIN itembank_itemversion v ON v.id = s.version_id JOIN itembank_item i ON i.id = v.item_id
JOIN practice_session e ON e.id = s.session_id LEFT JOIN practice_answer a ON a.showing_id = s.id
LEFT JOIN classes_classroom c ON c.id = e.classroom_id
WHERE s.id = %(showing)s AND s.learner_id = %(learner)s AND e.purpose != 'study'"""


def read_tapped(learner: int, showing: int, now: datetime) -> Tapped | None:
    """None unless the showing is this learner's, in everyday practice."""
    which = {"learner": learner, "showing": min(showing, _LARGEST_ID)}
    rows = run(_READ, which | {"idle_since": moment(now - IDLE_LIMIT)})
    return Tapped(*rows[0]) if rows else None
