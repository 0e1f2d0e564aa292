"""Lay out all the showings of a participant's session, before the first is shown."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from tutor.practice.models import Answer, Showing
from tutor.practice.policy import Match
from tutor.practice.progress import Reason
from tutor.studies.design.comparison import plan_test
from tutor.studies.design.retention import HUMAN, Outcome, plan_session
from tutor.studies.models import Participant, Study, StudyItem


def planned_showings(participant: Participant, number: int) -> list[Showing]:
    """Unsaved, and in order."""
    study = participant.study
    random = study.random(participant.number, "session", number)
    if study.kind == Study.Kind.RETENTION:
        return list(_of_retention(participant, number, random))
    items = {(item.family, item.part): item for item in study.items.select_related("version")}
    plan = plan_test(study.length, study.warm_ups, participant.group, random)
    return [_showing(items[each], items[each].option_ids, Reason.ASSIGNED) for each in plan]


def _of_retention(participant: Participant, number: int, random: Random) -> Iterator[Showing]:
    study = participant.study
    theirs = study.items.filter(family__in=participant.families)
    items = {item.family: item for item in theirs.filter(part=number).select_related("version")}
    family_of = dict(theirs.exclude(condition=HUMAN).values_list("version", "family"))
    new = participant.families[(number - 1) * study.length : number * study.length]
    earlier = _outcomes(participant, family_of)
    for family, follows in plan_session(earlier, new, study.controls, random):
        item = items[family]
        showing = _showing(item, random.sample(item.option_ids, len(item.option_ids)), Reason.NEW)
        if follows:
            showing.reason = Reason.CONTROL if follows.is_correct else Reason.REVIEW
            showing.follows_id, showing.match = follows.answer, Match.EXACT
        yield showing


def _outcomes(participant: Participant, family_of: dict[int, int]) -> list[list[Outcome]]:
    answers = Answer.objects.filter(showing__session__visit__participant=participant)
    rows = answers.order_by("showing__position").values_list(
        "showing__session", "pk", "showing__version", "is_correct"
    )
    by_session = defaultdict(list)
    for session, answer, version, is_correct in rows:
        if version in family_of:
            by_session[session].append(Outcome(answer, family_of[version], is_correct))
    return list(by_session.values())


def _showing(item: StudyItem, option_ids: list[int], reason: Reason) -> Showing:
    return Showing(
        version=item.version,
        fingerprint=item.version.fingerprint,
        option_ids=option_ids,
        reason=reason,
        condition=item.condition,
    )
