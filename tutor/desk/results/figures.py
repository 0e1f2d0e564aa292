"""A class's figures, read from its tallies. A page and its download call the same function."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from itembank.models import Item, Usage
from tutor.classes.members import Member
from tutor.classes.models import Classroom
from tutor.practice.models import ChoiceTally, ConfusionTally, LearnerTally, UsageTally, WeekTally
from tutor.practice.retention import Rate
from tutor.practice.tallies import ANSWERS, LATEST, WHOLE_CLASS

STUCK_AT = 4  # right answers or fewer, of the latest ten
MOST_MISSED = 10
NOT_KNOWN = "(didn’t know)"


class Week(NamedTuple):
    monday: date
    answers: Rate
    retention_exact: Rate
    retention_pattern: Rate
    control_exact: Rate
    control_pattern: Rate
    retention_typed: Rate
    control_typed: Rate


class Missed(NamedTuple):
    usage: Usage
    rate: Rate
    wrong_choices: list[tuple[str, int]]  # the commonest first
    example: str = ""


class Confusion(NamedTuple):
    key: str
    rate: Rate
    wrong_choices: Counter[str]


class LearnerResult(NamedTuple):
    member: Member
    rate: Rate
    latest: Rate
    answered_at: datetime | None

    @property
    def is_stuck(self) -> bool:
        return self.latest.total == LATEST and self.latest.right <= STUCK_AT


def weeks_of(classroom: Classroom, whose: int = WHOLE_CLASS) -> list[Week]:
    """Those with answers, the earliest first."""
    rows = WeekTally.objects.filter(classroom=classroom, whose=whose).order_by("monday")
    weeks = defaultdict[date, dict[str, Rate]](lambda: defaultdict(Rate))
    for monday, measure, right, wrong in rows.values_list("monday", "measure", "correct", "wrong"):
        weeks[monday][measure.replace(" ", "_")] = Rate(right, right + wrong)
    measures = (ANSWERS, *Week._fields[2:])
    return [Week(monday, *(rates[each] for each in measures)) for monday, rates in weeks.items()]


def in_all(weeks: Sequence[Week]) -> dict[str, Rate]:
    return {name: sum((getattr(w, name) for w in weeks), Rate()) for name in Week._fields[1:]}


def most_missed(classroom: Classroom, since: date) -> list[Missed]:
    period = {"classroom": classroom, "since": since, "wrong__gt": 0}
    tallies = UsageTally.objects.filter(**period).order_by("-wrong", "correct", "usage_id")
    worst = list(tallies.values_list("usage", "correct", "wrong")[:MOST_MISSED])
    ids = [usage for usage, _, _ in worst]
    choices = defaultdict[int, Counter[str]](Counter)
    chosen = ChoiceTally.objects.filter(**period, usage__in=ids)
    for usage, text, times in chosen.values_list("usage", "chosen", "wrong"):
        choices[usage][text or NOT_KNOWN] = times
    practised = Classroom.banks.through.objects.filter(classroom=classroom).values("bank")
    banks = practised.union(classroom.assignments.values("bank"))
    items = Item.objects.filter(usage=OuterRef("pk"), bank__in=banks, status=Item.Status.APPROVED)
    usages = Usage.objects.annotate(stem=Subquery(items.values("current__stem")[:1])).in_bulk(ids)
    return [
        Missed(
            usages[id_], Rate(right, right + wrong), ranked(choices[id_]), usages[id_].stem or ""
        )
        for id_, right, wrong in worst
    ]


def confusions(classroom: Classroom, since: date) -> list[Confusion]:
    """The prepositions that were missed, the most missed first."""
    rights, wrongs = Counter[str](), defaultdict[str, Counter[str]](Counter)
    tallies = ConfusionTally.objects.filter(classroom=classroom, since=since)
    for key, text, right, wrong in tallies.values_list("preposition", "chosen", "correct", "wrong"):
        rights[key] += right
        if wrong:
            wrongs[key][text or NOT_KNOWN] = wrong
    found = [
        Confusion(key, Rate(rights[key], rights[key] + choices.total()), choices)
        for key, choices in wrongs.items()
    ]
    return sorted(found, key=lambda each: (-each.rate.wrong, each.key))


def learner_results(classroom: Classroom, members: Sequence[Member]) -> list[LearnerResult]:
    rows = LearnerTally.objects.filter(classroom=classroom).values_list(
        "learner", "correct", "wrong", "latest_correct", "answered_at"
    )
    tallies = {
        learner: (Rate(right, right + wrong), Rate(latest, min(LATEST, right + wrong)), at)
        for learner, right, wrong, latest, at in rows
    }
    return [LearnerResult(each, *tallies.get(each.id, (Rate(), Rate(), None))) for each in members]


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
