"""Note which items have new evidence, so that the periodic checks read no other.

A note goes only once its check is done, and later evidence adds a note of its own. So none is lost
to a kill or to a second worker, and at worst a check is repeated, which changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import batched

from itembank.transactions import writing
from tutor.classes.models import Classroom
from tutor.practice.models import Recheck
from tutor.practice.sql import listed, run

# Of a showing `s`. Only these say how hard an item is, or which of its options tempt.
IS_FIRST_CHOICE = "s.is_unseen AND s.mode = 'choice'"
CHECKS_AT_ONCE = 200

_NOTES_HELD, _DELETED_AT_ONCE = 100_000, 2_000
_NOTE = f"""
INSERT INTO practice_recheck (purpose, version_id, classroom_id)
SELECT DISTINCT %(purpose)s, s.version_id, %(class)s FROM practice_showing s
WHERE s.id IN ({{ids}}) AND {IS_FIRST_CHOICE}"""
_NOTE_ALL = f"""
INSERT INTO practice_recheck (purpose, version_id, classroom_id)
SELECT DISTINCT %(purpose)s, s.version_id, e.classroom_id
FROM practice_showing s JOIN practice_session e ON e.id = s.session_id
WHERE s.counted_as_right IS NOT NULL AND e.classroom_id IS NOT NULL AND {IS_FIRST_CHOICE}"""

type Subject = tuple[int, int]  # a version, and a class that answered it


def note_changes(classroom: Classroom, showings: Iterable[int]) -> None:
    """In the transaction in which their answers are counted, regraded or taken out."""
    statement = _NOTE.format(ids=listed(showings))
    for purpose in Recheck.Purpose.values:
        run(statement, {"purpose": purpose, "class": classroom.pk})


def note_all_counted() -> None:
    """For answers that a release without notes has counted, and perhaps not checked."""
    for purpose in Recheck.Purpose.values:
        run(_NOTE_ALL, {"purpose": purpose})


def work_through(purpose: Recheck.Purpose, check: Callable[[Collection[Subject]], None]) -> None:
    """A version's classes come together, however many have answered it."""
    waiting = Recheck.objects.filter(purpose=purpose).order_by("pk")
    is_full = True
    while is_full:
        notes = waiting.values_list("pk", "version", "classroom")[:_NOTES_HELD]
        by_version = defaultdict(list)
        for note in notes:
            by_version[note[1]].append(note)
        for versions in batched(by_version.values(), CHECKS_AT_ONCE):
            some = [note for of_version in versions for note in of_version]
            check({(version, classroom) for _, version, classroom in some})
            for ids in batched((id_ for id_, *_ in some), _DELETED_AT_ONCE):
                with writing():
                    run(f"DELETE FROM practice_recheck WHERE id IN ({listed(ids)})", {})
        is_full = len(notes) == _NOTES_HELD
