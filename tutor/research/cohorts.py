"""Whose answers a researcher may see. Every page and export for them starts here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Answer, Session
from tutor.practice.records import IN_ORDER, answers_of, events_of, retention_pairs
from tutor.practice.retention import Event, Pair, find_pairs
from tutor.studies.models import Participant, Study, consenting_participants


@dataclass(frozen=True)
class Filters:
    since: date | None = None  # the learner's own day
    until: date | None = None
    with_simulated: bool = False  # and guests

    @property
    def origins(self) -> list[str]:
        return User.Origin.values if self.with_simulated else [User.Origin.REAL]

    def has_day(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


@dataclass(frozen=True)
class Cohort(ABC):
    """A study's consenting participants, or a class. A learner has another pseudonym in each."""

    filters: Filters

    def answers(self) -> QuerySet[Answer]:
        days = {"local_day__gte": self.filters.since, "local_day__lte": self.filters.until}
        return self._of_any_day().filter(**{bound: day for bound, day in days.items() if day})

    def leaves_out_answers(self) -> bool:
        """For being simulated, or a guest's."""
        whole = replace(self, filters=replace(self.filters, with_simulated=True))
        return whole.answers().exclude(origin__in=self.filters.origins).exists()

    def pairs(self) -> Iterator[Pair]:
        return self.pairs_among(events_of(self._of_any_day().order_by(*IN_ORDER)))

    def pairs_among(self, events: Iterable[Event]) -> Iterator[Pair]:
        """They are found in whole histories, and kept if both answers are within the dates."""
        pairs, within = self._pairs(events), self.filters.has_day
        if not (self.filters.since or self.filters.until):
            return pairs
        return (pair for pair in pairs if within(pair.first.day) and within(pair.check.day))

    @property
    @abstractmethod
    def name(self) -> str:
        """In an export. A class's own name might have its teacher's in it."""

    @abstractmethod
    def pseudonyms(self) -> dict[int, str]:
        """By the learner's id."""

    @abstractmethod
    def sessions(self) -> QuerySet[Session]:
        """Of any day, and whatever the origin of their answers."""

    @abstractmethod
    def _answers(self) -> QuerySet[Answer]: ...

    @abstractmethod
    def _pairs(self, events: Iterable[Event]) -> Iterator[Pair]: ...

    def _of_any_day(self) -> QuerySet[Answer]:
        return self._answers().filter(origin__in=self.filters.origins)


@dataclass(frozen=True)
class StudyCohort(Cohort):
    study: Study

    def __str__(self) -> str:
        return self.study.title

    @property
    def name(self) -> str:
        return f"study-{self.study.pk}"

    def participants(self) -> QuerySet[Participant]:
        of_study = consenting_participants().filter(study=self.study)
        return of_study.filter(user__origin__in=self.filters.origins)

    def pseudonyms(self) -> dict[int, str]:
        return dict(self.participants().values_list("user", "pseudonym"))

    def sessions(self) -> QuerySet[Session]:
        return Session.objects.filter(visit__participant__in=self.participants())

    def _answers(self) -> QuerySet[Answer]:
        return Answer.objects.filter(showing__session__visit__participant__in=self.participants())

    def _pairs(self, events: Iterable[Event]) -> Iterator[Pair]:
        """As in the paper, only the same usage checks an answer. Any practice is an exposure."""
        for learner, theirs in groupby(events, key=attrgetter("learner")):
            own = {event.answer for event in theirs}
            history = Answer.objects.filter(showing__learner=learner).order_by(*IN_ORDER)
            for pair in retention_pairs(history, is_exact=True):
                if pair.first.answer in own and pair.check.answer in own:
                    yield pair


@dataclass(frozen=True)
class ClassCohort(Cohort):
    classroom: Classroom

    def __str__(self) -> str:
        return self.classroom.name

    @property
    def name(self) -> str:
        return f"class-{self.classroom.pk}"

    def pseudonyms(self) -> dict[int, str]:
        """Keyed by the installation's secret, so nobody outside can work them out."""
        learners = self.sessions().values_list("learner", flat=True).distinct()
        return {each: self._pseudonym(each) for each in learners}

    def sessions(self) -> QuerySet[Session]:
        return self.classroom.sessions.all()

    def _pseudonym(self, learner: int) -> str:
        digest = salted_hmac("pseudonym", f"{self.classroom.pk} {learner}", algorithm="sha256")
        return f"c{digest.hexdigest()[:10]}"

    def _answers(self) -> QuerySet[Answer]:
        return answers_of(self.classroom)

    def _pairs(self, events: Iterable[Event]) -> Iterator[Pair]:
        return find_pairs(events)


def classes_shared_with(researcher: User) -> QuerySet[Classroom]:
    return Classroom.objects.filter(shares__researcher=researcher)


def cohorts_of(researcher: User | None, filters: Filters) -> dict[str, Cohort]:
    """By name. With no researcher, those that any of them may see."""
    if researcher:
        studies, classes = researcher.studies.all(), classes_shared_with(researcher)
    else:
        studies, classes = Study.objects.all(), Classroom.objects.exclude(shares=None)
    found: list[Cohort] = [StudyCohort(filters, each) for each in studies.order_by("pk")]
    found += [ClassCohort(filters, each) for each in classes.order_by("pk")]
    return {each.name: each for each in found}
