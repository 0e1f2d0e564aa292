"""A researcher's changes to a study."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from tutor.studies.design.materials import Place
from tutor.studies.enrolling import release
from tutor.studies.models import Study, StudyItem


@transaction.atomic
def set_up(study: Study, places: Sequence[Place]) -> Study:
    study.save()
    items = (
        StudyItem(
            study=study,
            version_id=material.version,
            option_ids=[option.id for option in options],
            family=family,
            part=part,
            group=group,
            condition=condition,
            difficulty=material.difficulty,
            grade=material.grade,
        )
        for material, options, family, part, group, condition in places
    )
    StudyItem.objects.bulk_create(items, batch_size=500)
    return study


def set_open(study: Study, is_open: bool) -> None:
    Study.objects.filter(pk=study.pk, ended_at=None).update(is_open=is_open)


@transaction.atomic
def end(study: Study, now: datetime) -> None:
    Study.objects.filter(pk=study.pk, ended_at=None).update(is_open=False, ended_at=now)
    for participant in study.participants.filter(reserved__isnull=False):
        release(participant)


@transaction.atomic
def discard(study: Study) -> bool:
    """Only a study that nobody has joined can go."""
    Study.objects.select_for_update().get(pk=study.pk)
    return not study.participants.exists() and bool(study.delete())
