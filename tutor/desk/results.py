"""The figures on a class's results page, in a fixed number of queries."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Max, Q

from itembank.models import Item, Pattern
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Report
from tutor.practice.records import answers_of
from tutor.practice.retention import Rate

_RIGHT, _WRONG = Count("pk", filter=Q(is_correct=True)), Count("pk", filter=Q(is_correct=False))


@dataclass(frozen=True)
class LearnerResult:
    learner: User
    rate: Rate
    last_answer: datetime | None


@dataclass(frozen=True)
class MissedPattern:
    pattern: Pattern
    rate: Rate
    wrong_choices: list[tuple[str, int]]


def learner_results(classroom: Classroom) -> list[LearnerResult]:
    rows = answers_of(classroom).order_by().values_list("showing__learner")
    tallies = {
        learner: (Rate(right, right + wrong), last)
        for learner, right, wrong, last in rows.annotate(
            right=_RIGHT, wrong=_WRONG, last=Max("answered_at")
        )
    }
    learners = User.objects.filter(enrolments__classroom=classroom)
    return [
        LearnerResult(learner, *tallies.get(learner.pk, (Rate(), None)))
        for learner in sorted(learners, key=lambda learner: learner.name.casefold())
    ]


def most_missed(classroom: Classroom, limit: int = 10) -> list[MissedPattern]:
    pattern = "showing__version__usage__pattern"
    answers = answers_of(classroom).order_by().filter(showing__version__usage__isnull=False)
    worst = list(
        answers.values_list(pattern)
        .annotate(right=_RIGHT, wrong=_WRONG)
        .filter(wrong__gt=0)
        .order_by("-wrong", "right", pattern)[:limit]
    )
    patterns = Pattern.objects.in_bulk([row[0] for row in worst])
    choices: defaultdict[int, Counter[str]] = defaultdict(Counter)
    mistakes = answers.filter(is_correct=False, showing__version__usage__pattern__in=patterns)
    for pattern_id, responses, count in mistakes.values_list(pattern, "responses").annotate(
        n=Count("pk")
    ):
        choices[pattern_id][responses[0]["text"].lower() or "(didn’t know)"] += count
    return [
        MissedPattern(patterns[id_], Rate(right, right + wrong), choices[id_].most_common(3))
        for id_, right, wrong in worst
    ]


def reported_items(classroom: Classroom) -> list[tuple[Item, list[tuple[str, int]]]]:
    """Items that learners of the class have reported, until they are edited or rejected."""
    live = classroom.items.filter(status=Item.Status.APPROVED)
    reports = Report.objects.filter(
        showing__session__classroom=classroom,
        showing__version__item__in=live,
        showing__version=F("showing__version__item__current"),
    )
    problems: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for item, problem in reports.values_list("showing__version__item", "problem"):
        problems[item][str(Report.Problem(problem).label)] += 1
    items = Item.objects.filter(pk__in=problems).select_related("current__usage__pattern")
    return [
        (item, problems[item.pk].most_common())
        for item in sorted(
            items.prefetch_related("family__current"), key=lambda item: -problems[item.pk].total()
        )
    ]
