"""A class's answers and retention as tables. docs/reference/classes.md describes each column."""

from collections.abc import Iterator, Mapping
from itertools import starmap
from operator import itemgetter
from typing import Any

from django.db.models import Exists, F, OuterRef

from itembank.batches import with_versions
from itembank.content import Content
from itembank.files.spreadsheets import Columns, csv_chunks
from itembank.models import ItemVersion, Usage
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Regrade
from tutor.practice.progress import joined
from tutor.practice.records import answers_of, retention_pairs
from tutor.practice.retention import Pair

# Plain values, since a model for each answer and all that it refers to takes four times as long.
_OF_ANSWER = {
    "answer_id": "pk",
    "learner_id": "showing__learner",
    "learner": "showing__learner__name",
    "session_id": "showing__session",
    "version": "showing__version",
    "option_ids": "showing__option_ids",
    "correct": "is_correct",
    "unseen": "showing__is_unseen",
    "reason": "showing__reason",
    "follows_answer_id": "showing__follows",
    "match": "showing__match",
    "mode": "showing__mode",
}
_AS_NAMED = "first_language responses answered_at time_zone local_day latency_ms origin".split()
_ANSWER_COLUMNS = """
answer_id learner_id learner first_language session_id item_id item_version kind stem usage pattern
options key chosen correct unseen reason follows_answer_id match answered_at time_zone local_day
latency_ms origin regraded mode prompt passage""".split()


def answers_csv(classroom: Classroom) -> Iterator[str]:
    rows = answers_of(classroom).values(
        *_AS_NAMED,
        **{name: F(field) for name, field in _OF_ANSWER.items()},
        regraded=Exists(Regrade.objects.filter(answer=OuterRef("pk"))),
    )
    joined_up = with_versions(rows.iterator(), itemgetter("version"), _of_version)
    columns = {name: itemgetter(name) for name in _ANSWER_COLUMNS}
    return csv_chunks(columns, starmap(_cells, joined_up))


def _of_version(version: ItemVersion) -> dict[str, Any]:
    usage, typing, excerpt = version.usage, version.typing, version.excerpt
    return {
        "item_id": version.item_id,
        "item_version": version.number,
        "kind": version.item.kind,
        "stem": version.stem,
        "usage": str(usage or ""),
        "pattern": str(usage.pattern) if usage else "",
        "key": _key(version.question),
        "prompt": typing.prompt if typing else "",
        "passage": excerpt.title if excerpt else "",
        "option_texts": {option.id: option.text for option in version.options},
    }


def _cells(answer: Mapping[str, Any], version: Mapping[str, Any]) -> dict[str, Any]:
    return {
        **answer,
        **version,
        "options": " | ".join(version["option_texts"][id_] for id_ in answer["option_ids"]),
        "chosen": joined([response["text"] for response in answer["responses"]]),
        "answered_at": answer["answered_at"].isoformat(timespec="seconds"),
    }


def retention_csv(classroom: Classroom) -> Iterator[str]:
    pairs = list(retention_pairs(answers_of(classroom)))  # first, as learners may be answering
    answers = answers_of(classroom).order_by()
    names = dict(
        User.objects.filter(pk__in=answers.values("showing__learner")).values_list("pk", "name")
    )
    usages = Usage.objects.filter(pk__in=answers.values("showing__version__usage"))
    usage = {each.pk: each for each in usages.select_related("pattern")}
    columns: Columns[Pair] = {
        "measure": lambda p: p.measure,
        "learner_id": lambda p: p.first.learner,
        "learner": lambda p: names[p.first.learner],
        "usage": lambda p: str(usage[p.first.usage]),
        "pattern": lambda p: str(usage[p.first.usage].pattern),
        "first_answer_id": lambda p: p.first.answer,
        "first_day": lambda p: p.first.day,
        "check_answer_id": lambda p: p.check.answer,
        "check_day": lambda p: p.check.day,
        "delay_days": lambda p: p.delay_days,
        "match": lambda p: p.match,
        "exposures_between": lambda p: p.exposures,
        "check_correct": lambda p: p.check.is_correct,
        "first_mode": lambda p: p.first.mode,
        "check_mode": lambda p: p.check.mode,
    }
    return csv_chunks(columns, pairs)


def _key(content: Content) -> str:
    """In a typed item the bar parts the blanks, as it does in "chosen"."""
    return " | ".join(map(" / ".join, content.keys) if content.typing else content.keys[0])
