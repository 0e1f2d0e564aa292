import json
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from celery import shared_task
from django.conf import settings
from django.db.models import Count, Max

from generation.corpora.tallies import Tap, write_tallies
from itembank.batches import with_versions
from itembank.content import Words
from itembank.models import ItemVersion
from tutor.accounts.models import User
from tutor.practice.models import Answer, Regrade, Showing
from tutor.practice.rechecks import IS_FIRST_CHOICE
from tutor.practice.sql import IS_EVERYDAY, stream

LATEST_SHOWINGS = 500_000  # they hold many times more errors than any learner corpus

_ROWS = f"""
SELECT s.version_id, a.first_language, s.option_ids, CASE WHEN NOT a.is_correct THEN a.responses END
FROM practice_showing s CROSS JOIN practice_answer a
WHERE s.id > %(after)s AND a.showing_id > %(after)s AND a.showing_id = s.id AND a.origin = 'real'
AND {IS_FIRST_CHOICE} AND {IS_EVERYDAY} AND (SELECT kind FROM itembank_usage
    WHERE id = (SELECT usage_id FROM itembank_itemversion WHERE id = s.version_id)) = 'preposition'
ORDER BY s.version_id + 0"""
_parsed = lru_cache(maxsize=10_000)(json.loads)  # options come in few orders


@shared_task(name="desk.tally_answers")
def tally_answers() -> None:
    """Made anew from the latest answers, so a deleted learner's are gone from it too."""
    after = (Showing.objects.aggregate(last=Max("pk"))["last"] or 0) - LATEST_SHOWINGS
    answers = Answer.objects.filter(pk__gt=after, origin=User.Origin.REAL)
    state = answers.aggregate(Count("pk"), Max("answered_at")) | Regrade.objects.aggregate(
        Max("pk")
    )
    _write_once(after, tuple(state.values()))


@lru_cache(maxsize=1)
def _write_once(after: int, state: object) -> None:
    """A worker does it again only if an answer was added, deleted or regraded."""
    write_tallies(_taps(after), settings.SHELVES.corpora)


def _taps(after: int) -> Iterator[Tap]:
    for row, (usage, texts) in with_versions(
        stream(_ROWS, {"after": after}), itemgetter(0), _words
    ):
        _, language, option_ids, wrong_responses = row
        # The text is empty for "I don't know".
        wrong = wrong_responses and json.loads(wrong_responses)[0]["text"]
        yield Tap(language, usage, [texts[id_] for id_ in _parsed(option_ids)], wrong)


def _words(version: ItemVersion) -> tuple[Words, dict[int, str]]:
    assert version.usage
    return version.usage.words, {option.id: option.text for option in version.options}
