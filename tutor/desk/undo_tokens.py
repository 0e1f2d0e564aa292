"""The signed record of a step, which the page keeps and sends back to undo it."""

from datetime import datetime
from typing import NamedTuple

from django.core import signing

from tutor.classes.models import Classroom
from tutor.desk.reviewing import Before, Step


class Undoable(NamedTuple):
    done_at: datetime
    before: list[Before]
    shown_in: tuple[int, ...]  # the items whose cards show the change, if not the changed ones


def token_for(step: Step, shown_in: tuple[int, ...]) -> str:
    record = [step.now.isoformat(), step.before, shown_in]
    return signing.dumps(record, salt=_salt(step.classroom), compress=True)


def read_token(token: str, classroom: Classroom) -> Undoable | None:
    try:
        done_at, before, shown_in = signing.loads(token, salt=_salt(classroom))
    except signing.BadSignature:
        return None
    return Undoable(
        datetime.fromisoformat(done_at), [Before(*each) for each in before], tuple(shown_in)
    )


def _salt(classroom: Classroom) -> str:
    return f"undo in {classroom.pk}"
