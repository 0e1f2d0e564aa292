"""What one learner has been getting wrong, read from their latest answers in a class."""

import json
from collections import Counter, defaultdict

from itembank.models import Usage
from tutor.classes.models import Classroom
from tutor.desk.results.figures import MOST_MISSED, NOT_KNOWN, Missed, ranked
from tutor.practice.retention import Rate
from tutor.practice.sql import run

LATEST_ANSWERS = 200

_LATEST = """
SELECT v.usage_id, v.stem, a.is_correct, a.responses FROM (
    SELECT id, version_id, position FROM practice_showing s
    WHERE learner_id = %(learner)s AND counted_as_right IS NOT NULL
    AND coalesce((SELECT classroom_id = %(class)s FROM practice_session
        WHERE id = s.session_id), false)
    ORDER BY position DESC LIMIT %(most)s
) AS latest
JOIN practice_answer a ON a.showing_id = latest.id
JOIN itembank_itemversion v ON v.id = latest.version_id ORDER BY latest.position DESC"""


def missed_lately(classroom: Classroom, learner: int) -> list[Missed]:
    """The most missed first, and of equals the most recent, with the sentence last missed."""
    rows = run(_LATEST, {"learner": learner, "class": classroom.pk, "most": LATEST_ANSWERS})
    answered, choices = Counter[int](), defaultdict[int, Counter[str]](Counter)
    stems: dict[int, str] = {}
    for usage, stem, is_correct, responses in rows:
        answered[usage] += 1
        if usage and not is_correct:
            choices[usage][json.loads(responses)[0]["text"].lower() or NOT_KNOWN] += 1
            stems.setdefault(usage, stem)
    worst = sorted(choices, key=lambda usage: -choices[usage].total())[:MOST_MISSED]
    usages = Usage.objects.in_bulk(worst)
    return [
        Missed(
            usages[id_],
            Rate(answered[id_] - choices[id_].total(), answered[id_]),
            ranked(choices[id_]),
            stems[id_],
        )
        for id_ in worst
    ]
