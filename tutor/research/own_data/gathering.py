"""All that is stored about a learner, as plain values."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q, QuerySet

from itembank.models import ItemVersion
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Answer, Regrade, Report, Skill, StoredMemory
from tutor.practice.state import read_progress
from tutor.studies.models import Participant

type Record = dict[str, Any]

_OF_ANSWER = {
    "number": "showing__position",
    "session": "showing__session",
    "mode": "showing__mode",
    "displayed_at": "showing__displayed_at",
    **{name: name for name in ("answered_at", "time_zone", "local_day", "latency_ms")},
    "first_language": "first_language",
}
# Each of these would tell a participant which option is right.
_TELLING = {
    "correct": "is_correct",
    "reason": "showing__reason",
    "follows_number": "showing__follows__showing__position",
    "condition": "showing__condition",
    "ability": "ability",
}


def classes_with_data(learner: User) -> QuerySet[Classroom]:
    """Those that they have left still have their answers."""
    joined, sat_in = (
        each.values("classroom") for each in (learner.enrolments, learner.practice_sessions)
    )
    found = Classroom.objects.filter(Q(pk__in=joined) | Q(pk__in=sat_in))
    return found.prefetch_related("shares__researcher").order_by("name")


def all_about(learner: User) -> Record:
    account = "name username origin first_language created_at last_login".split()
    place = {"class_name": F("classroom__name")}
    sessions = learner.practice_sessions.order_by("pk")
    reports = Report.objects.filter(showing__learner=learner)
    regrades = Regrade.objects.filter(answer__showing__learner=learner)
    regrades = regrades.exclude(answer__showing__session__in=_in_running_studies(learner))
    return {
        "account": {name: getattr(learner, name) for name in account},
        "classes": list(learner.enrolments.values("school_id", "joined_at", **place)),
        "former_classes": list(learner.departures.values("school_id", "left_at", **place)),
        "studies": [_study(each) for each in learner.participations.order_by("pk")],
        "sessions": list(
            sessions.values("id", "purpose", "topic", "started_at", "ended_at", **place)
        ),
        "answers": list(_answers(learner)),
        "regrades": list(
            regrades.values("was_correct", "at", number=F("answer__showing__position"))
        ),
        "reports": list(reports.values("problem", "created_at", number=F("showing__position"))),
        **_estimates(learner),
    }


def _in_running_studies(learner: User) -> set[int]:
    running = learner.practice_sessions.filter(
        visit__isnull=False, visit__participant__study__ended_at=None
    )
    return set(running.values_list("pk", flat=True))


def _answers(learner: User) -> Iterator[Record]:
    secret = _in_running_studies(learner)
    versions = ItemVersion.objects.filter(pk__in=learner.showings.values("version"))
    by_id = {version.pk: version for version in versions}
    answers = Answer.objects.filter(showing__learner=learner).order_by("showing__position")
    stored = ("showing__version", "showing__option_ids", "responses")
    for row in answers.values(*stored, *_OF_ANSWER.values(), *_TELLING.values()).iterator():
        version = by_id[row["showing__version"]]
        fields = _OF_ANSWER if row["showing__session"] in secret else _OF_ANSWER | _TELLING
        yield {
            "question": version.stem,
            "options": [option.text for option in version.options_in(row["showing__option_ids"])],
            "answer": [response["text"] for response in row["responses"]],
            **{name: row[column] for name, column in fields.items()},
        }


def _study(participant: Participant) -> Record:
    kept = "pseudonym time_zone consented_at guardian guardian_consented_at withdrawn_at".split()
    ratings = participant.ratings.select_related("item__version").order_by("rated_at")
    return {
        "title": participant.study.title,
        "consent": participant.study.consent,
        **{name: getattr(participant, name) for name in kept},
        "ratings": [
            {
                "question": rating.item.version.stem,
                "grade": rating.grade,
                "rated_at": rating.rated_at,
                "options": [
                    {"text": option.text, "verdict": each.verdict, "close": each.is_close}
                    for each in rating.judgements
                    for option in rating.item.version.options_in([each.option])
                ],
            }
            for rating in ratings
        ],
    }


def _estimates(learner: User) -> Record:
    """What the scheduler has made of their everyday answers."""
    progress = read_progress(learner.pk)
    skills = Skill.objects.filter(learner=learner).select_related("pattern")
    memories = StoredMemory.objects.filter(learner=learner).select_related("usage")
    return {
        "ability": progress and progress.ability.mean,
        "skills": [{"pattern": str(each.pattern), "ability": each.mean} for each in skills],
        "reviews": [
            {"usage": str(each.usage), "reviewed_on": each.reviewed_on, "due_on": each.due_on}
            for each in memories
        ],
    }
