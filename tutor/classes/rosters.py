"""Add a roster's pupils to a class, leaving out those whom it has already."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from tutor.accounts.models import User, fold_name
from tutor.classes.classrooms import lock
from tutor.classes.members import enrol
from tutor.classes.models import Classroom, Departure, Enrolment
from tutor.classes.roster_files import Pupil

type _Place = Enrolment | Departure


class Entry(NamedTuple):
    pupil: Pupil
    place: _Place | None  # that the class has for them, or once had

    @property
    def is_present(self) -> bool:
        return isinstance(self.place, Enrolment)

    @property
    def is_returning(self) -> bool:
        return isinstance(self.place, Departure)


def plan_import(classroom: Classroom, pupils: Sequence[Pupil]) -> list[Entry]:
    """Ids are matched first, then names. A place is matched once, so namesakes are all kept."""
    places: list[_Place] = [
        *classroom.enrolments.select_related("learner").order_by("pk"),
        *classroom.departures.select_related("learner").order_by("pk"),
    ]
    listed = {pupil.school_id for pupil in pupils if pupil.school_id}
    by_id: dict[str, _Place] = {}
    by_name = defaultdict[str, list[_Place]](list)
    for place in places:
        if place.school_id in listed:
            by_id.setdefault(place.school_id, place)
        else:
            by_name[fold_name(place.learner.name)].append(place)

    def namesake(pupil: Pupil) -> _Place | None:
        free = by_name[fold_name(pupil.name)]
        fits = (n for n, each in enumerate(free) if not (each.school_id and pupil.school_id))
        return None if (at := next(fits, None)) is None else free.pop(at)

    return [Entry(pupil, by_id.get(pupil.school_id) or namesake(pupil)) for pupil in pupils]


@transaction.atomic
def import_roster(classroom: Classroom, pupils: Sequence[Pupil]) -> list[Entry]:
    """New learners sign in with their cards, so no password is hashed."""
    lock(classroom)
    entries = plan_import(classroom, pupils)
    new = [entry.pupil for entry in entries if entry.place is None]
    learners = User.objects.bulk_create((_account(pupil) for pupil in new), batch_size=500)
    Enrolment.objects.bulk_create(
        (
            Enrolment(classroom=classroom, learner=learner, is_home=True, school_id=pupil.school_id)
            for learner, pupil in zip(learners, new, strict=True)
        ),
        batch_size=500,
    )
    for pupil, place in entries:
        if isinstance(place, Departure):
            place = enrol(classroom, place.learner)
        if place and pupil.school_id and not place.school_id:
            place.school_id = pupil.school_id
            place.save(update_fields=["school_id"])
    return entries


def _account(pupil: Pupil) -> User:
    learner = User(name=pupil.name, first_language=pupil.first_language)
    learner.set_unusable_password()
    return learner
