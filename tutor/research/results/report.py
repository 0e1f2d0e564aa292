"""Which tables a study or a class gets."""

from datetime import datetime
from typing import NamedTuple

import pandas as pd
from django.db.models import Avg, QuerySet

from itembank.models import ItemVersion
from tutor.accounts.models import User
from tutor.research.cohorts import ClassCohort, Cohort, StudyCohort
from tutor.research.results import frames
from tutor.research.results.items import alpha_table, item_table, with_session_scores
from tutor.research.results.options import comparison_tables, selection_tables
from tutor.research.results.ratings import rating_tables
from tutor.research.results.retention import retention_tables
from tutor.research.results.sessions import class_sessions, sessions_frame, study_sessions
from tutor.research.results.tables import Table
from tutor.studies.design.comparison import WARM_UP
from tutor.studies.models import Rating, Study
from tutor.studies.schedule import timetables
from tutor.studies.stock import ratings_for


class _Data(NamedTuple):
    answers: pd.DataFrame
    options: pd.DataFrame
    judgements: pd.DataFrame
    grades: dict[int, float]


def class_results(cohort: ClassCohort, researcher: User, most_items: int | None) -> list[Table]:
    answers, options, judgements, grades = _read(cohort, researcher)
    first_sights = answers[answers["is_unseen"] & answers["shown"].astype(bool)]
    by_ability = first_sights.assign(score=first_sights["ability"], rest=first_sights["ability"])
    return [
        *retention_tables(cohort.pairs(), answers.drop(columns="number"), grades),
        class_sessions(answers),
        *selection_tables(frames.lures_frame(first_sights, options), judgements),
        item_table(by_ability, options, {}, most_items),
    ]


def study_results(cohort: StudyCohort, now: datetime, most_items: int | None) -> list[Table]:
    study = cohort.study
    if study.is_rating:
        ratings = Rating.objects.filter(rater__in=cohort.participants())
        versions = ItemVersion.objects.filter(pk__in=study.items.values("version"))
        return rating_tables(_judgements(ratings), frames.options_frame(versions))
    answers, options, judgements, grades = _read(cohort, study.researcher)
    counted = with_session_scores(answers[answers["condition"] != WARM_UP])
    first_sights = counted[counted["is_unseen"]]
    appointments = timetables(cohort.participants(), now)
    groups = {participant.user_id: participant.group for participant, _ in appointments}
    if study.kind == Study.Kind.RETENTION:
        own, test = retention_tables(cohort.pairs(), answers, grades), "Session 1, group"
    else:
        own, test = comparison_tables(first_sights, study.sources), "Version"
    return [
        *own,
        *study_sessions(counted, [theirs for _, theirs in appointments]),
        *selection_tables(frames.lures_frame(first_sights, options), judgements),
        alpha_table(counted[counted["number"] == 1], groups, test),
        item_table(first_sights, options, study.sources, most_items),
    ]


def _read(cohort: Cohort, researcher: User) -> _Data:
    answers, ratings = cohort.answers(), ratings_for(researcher)
    of_usages = ratings.exclude(item__version__usage=None).values_list("item__version__usage")
    return _Data(
        frames.answers_frame(answers).merge(sessions_frame(answers), on="session"),
        frames.options_frame(frames.versions_of(answers)),
        _judgements(ratings),
        dict(of_usages.annotate(Avg("grade"))),
    )


def _judgements(ratings: QuerySet[Rating]) -> pd.DataFrame:
    return frames.judgements_frame(ratings.select_related("rater", "item").defer("rater__families"))
