"""A cohort's answers and ratings, as data frames."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from django.db.models import QuerySet

from itembank.content import Level, stored_options
from itembank.models import ItemVersion
from tutor.practice.models import Answer
from tutor.research.statistics.rates import Estimate, estimate
from tutor.studies.design.rating import Judgement
from tutor.studies.design.sources import sources_of
from tutor.studies.models import Rating

_ANSWERS = {
    "answer": "pk",
    "learner": "showing__learner",
    "session": "showing__session",
    "version": "showing__version",
    "condition": "showing__condition",
    "shown": "showing__option_ids",
    "is_unseen": "showing__is_unseen",
    "chosen": "responses",
    "is_correct": "is_correct",
    "answered_at": "answered_at",
    "latency_ms": "latency_ms",
    "language": "first_language",
    "ability": "ability",
}
_VERSIONS = {
    "version": "pk",
    "stem": "stem",
    "kind": "item__kind",
    "level": "level",
    "usage": "usage",
    "sentence": "fingerprint",
}
_TYPES = {"is_unseen": bool, "is_correct": bool, "latency_ms": float, "ability": float}


def frame(rows: QuerySet[Any], columns: Mapping[str, str]) -> pd.DataFrame:
    found = rows.order_by("pk").values_list(*columns.values())
    return pd.DataFrame(list(found.iterator()), columns=list(columns))


def answers_frame(answers: QuerySet[Answer]) -> pd.DataFrame:
    """A row for each, with its item. `chosen` is an option's id, or 0 for none."""
    found = frame(answers, _ANSWERS).astype(_TYPES)
    found["chosen"] = [responses[0]["option"] or 0 for responses in found["chosen"]]
    found["answered_at"] = pd.to_datetime(found["answered_at"], utc=True)
    versions = frame(versions_of(answers), _VERSIONS)
    versions["level"] = versions["level"].map({level.value: level.name for level in Level})
    return found.merge(versions, on="version")


def versions_of(answers: QuerySet[Answer]) -> QuerySet[ItemVersion]:
    return ItemVersion.objects.filter(pk__in=answers.order_by().values("showing__version"))


def options_frame(versions: QuerySet[ItemVersion]) -> pd.DataFrame:
    """A row for each option, each item's best first. `sources` is a list."""
    rows = [
        (version, option.id, place, option.text, option.is_accepted, list(sources_of(option)))
        for version, stored in versions.values_list("pk", "stored_options").iterator()
        for place, option in enumerate(stored_options(stored))
    ]
    columns = ["version", "option", "place", "text", "is_key", "sources"]
    return pd.DataFrame(rows, columns=columns).astype({"is_key": bool})


def lures_frame(answers: pd.DataFrame, options: pd.DataFrame) -> pd.DataFrame:
    """A row for each wrong option that was shown."""
    shown = answers[["answer", "learner", "version", "chosen", "shown"]].explode("shown").dropna()
    shown["option"] = shown.pop("shown").astype(int)
    shown["is_chosen"] = shown.pop("chosen") == shown["option"]
    return shown.merge(options[~options["is_key"]], on=["version", "option"])


def judgements_frame(ratings: Iterable[Rating]) -> pd.DataFrame:
    """A row for each option in each rating."""
    rows = [
        (rating.rater.pseudonym, rating.item.version_id, rating.grade, *judgement)
        for rating in ratings
        for judgement in rating.judgements
    ]
    return pd.DataFrame(rows, columns=["rater", "version", "grade", *Judgement._fields])


def rate(rows: pd.DataFrame, outcome: str = "is_correct", cluster: str = "learner") -> Estimate:
    return estimate(rows[outcome], rows[cluster])


def median(values: pd.Series[float]) -> float | None:
    return float(values.median()) if values.count() else None
