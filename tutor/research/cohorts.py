"""Whose answers a researcher may see. Every page and export for them starts here."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Answer
from tutor.practice.records import IN_ORDER, answers_of, retention_pairs
from tutor.practice.retention import Pair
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
        return self._answers().filter(**{bound: day for bound, day in days.items() if day})

    def pairs(self) -> Iterator[Pair]:
        """They are found in whole histories, and kept if both answers are within the dates."""
        within = self.filters.has_day
        return (pair for pair in self._pairs() if within(pair.first.day) and within(pair.check.day))

    @abstractmethod
    def pseudonyms(self) -> dict[int, str]:
        """By the learner's id."""

    @abstractmethod
    def _answers(self) -> QuerySet[Answer]: ...

    @abstractmethod
    def _pairs(self) -> Iterator[Pair]: ...


@dataclass(frozen=True)
class StudyCohort(Cohort):
    study: Study

    def participants(self) -> QuerySet[Participant]:
        of_study = consenting_participants().filter(study=self.study)
        return of_study.filter(user__origin__in=self.filters.origins)

    def pseudonyms(self) -> dict[int, str]:
        return dict(self.participants().values_list("user", "pseudonym"))

    def _answers(self) -> QuerySet[Answer]:
        return Answer.objects.filter(showing__session__visit__participant__in=self.participants())

    def _pairs(self) -> Iterator[Pair]:
        """As in the paper, only the same usage checks an answer. Any practice is an exposure."""
        for learner in self.pseudonyms():
            own = set(self._answers().filter(showing__learner=learner).values_list("pk", flat=True))
            history = Answer.objects.filter(showing__learner=learner).order_by(*IN_ORDER)
            for pair in retention_pairs(history, is_exact=True):
                if pair.first.answer in own and pair.check.answer in own:
                    yield pair


@dataclass(frozen=True)
class ClassCohort(Cohort):
    classroom: Classroom

    def pseudonyms(self) -> dict[int, str]:
        """Keyed by the installation's secret, so nobody outside can work them out."""
        learners = self.classroom.sessions.values_list("learner", flat=True).distinct()
        return {each: self._pseudonym(each) for each in learners}

    def _pseudonym(self, learner: int) -> str:
        digest = salted_hmac("pseudonym", f"{self.classroom.pk} {learner}", algorithm="sha256")
        return f"c{digest.hexdigest()[:10]}"

    def _answers(self) -> QuerySet[Answer]:
        return answers_of(self.classroom).filter(origin__in=self.filters.origins)

    def _pairs(self) -> Iterator[Pair]:
        return retention_pairs(self._answers())


def classes_shared_with(researcher: User) -> QuerySet[Classroom]:
    return Classroom.objects.filter(shares__researcher=researcher)
