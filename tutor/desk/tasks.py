from collections.abc import Iterator
from operator import itemgetter

from celery import shared_task
from django.conf import settings

from generation.corpora.tallies import Tap, write_tallies
from itembank.batches import with_versions
from itembank.content import Kind, Words
from itembank.models import ItemVersion
from tutor.accounts.models import User
from tutor.practice.changes import when_answers_change
from tutor.practice.models import Answer, Showing


@shared_task(name="desk.tally_answers")
@when_answers_change
def tally_answers() -> None:
    """Rebuilt from the answers each time, so a deleted learner's are gone from it too."""
    write_tallies(_taps(), settings.SHELVES.corpora)


def _taps() -> Iterator[Tap]:
    answers = Answer.objects.filter(
        origin=User.Origin.REAL,
        showing__is_unseen=True,
        showing__mode=Showing.Mode.CHOICE,
        showing__version__usage__kind=Kind.PREPOSITION,
    )
    rows = answers.order_by("showing__version").values_list(
        "showing__version", "first_language", "showing__option_ids", "is_correct", "responses"
    )
    for row, (usage, texts) in with_versions(rows.iterator(), itemgetter(0), _usage_and_options):
        _, language, option_ids, is_correct, responses = row
        wrong = None if is_correct else responses[0]["text"]  # empty for "I don't know"
        yield Tap(language, usage, [texts[id_] for id_ in option_ids], wrong)


def _usage_and_options(version: ItemVersion) -> tuple[Words, dict[int, str]]:
    assert version.usage
    return version.usage.words, {option.id: option.text for option in version.options}
