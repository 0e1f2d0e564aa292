"""The rows of the cohorts, of the studies' frozen items, and of the experts' ratings."""

from collections.abc import Iterator

from itembank.content import Level
from tutor.research.cohorts import ClassCohort, Cohort, StudyCohort
from tutor.research.export.columns import as_json
from tutor.research.export.people import Row
from tutor.studies.models import Rating

_OF_STUDY = """kind title seed drawn_from length groups controls warm_ups days_late gives_feedback
needs_guardian starts_on created_at ended_at""".split()


def cohort_row(cohort: Cohort) -> Row:
    if isinstance(cohort, ClassCohort):
        return {"cohort": cohort.name, "kind": "class", "level": Level(cohort.classroom.level).name}
    assert isinstance(cohort, StudyCohort)
    study = cohort.study
    design = {name: getattr(study, name) for name in _OF_STUDY}
    lists = {"sources": as_json(study.sources), "delays": as_json(study.delays)}
    return {"cohort": cohort.name} | design | lists


def study_item_rows(cohort: StudyCohort) -> Iterator[Row]:
    for item in cohort.study.items.order_by("family", "part").values():
        yield {
            **item,
            "cohort": cohort.name,
            "set": item["part"],
            "option_ids": as_json(item["option_ids"]),
        }


def rating_rows(cohort: StudyCohort) -> Iterator[Row]:
    ratings = Rating.objects.filter(rater__in=cohort.participants()).select_related("rater", "item")
    for rating in ratings.order_by("rater__pseudonym", "item__family").iterator():
        if not cohort.filters.has_day(rating.rater.day_of(rating.rated_at)):
            continue
        for place, judgement in enumerate(rating.judgements, 1):
            yield {
                "cohort": cohort.name,
                "learner": rating.rater.pseudonym,
                "family": rating.item.family,
                "set": rating.item.part,
                "version_id": rating.item.version_id,
                "option_id": judgement.option,
                "place": place,
                "verdict": judgement.verdict,
                "close": judgement.is_close,
                "grade": rating.grade,
                "rated_at": rating.rated_at,
            }
