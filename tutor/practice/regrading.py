"""Grade past answers again, after a teacher has changed what an item accepts."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from itembank.content import Content, fingerprint
from itembank.marking import mark
from itembank.models import Item, ItemVersion
from jobs.control import start_job
from jobs.turns import CHORES_QUEUE, Turn, job_task
from tutor.accounts.models import User
from tutor.classes.classrooms import lock
from tutor.classes.models import Classroom
from tutor.practice.models import Answer, Regrade
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.records import everyday_answers


def misgraded(classroom: Classroom, item: Item) -> list[Answer]:
    """Answers to the same question that the item, as it now is, would grade the other way.

    A choice that is no longer an option keeps its grade, so mending a misspelt key harms nobody.
    So does a typed answer that was right when it was given, unless it is now a wrong option.
    A study's answers keep theirs too, since its items are frozen.
    """
    if item.bank_id != classroom.own_bank_id:
        return []
    now = item.version
    earlier = ItemVersion.objects.filter(item__in=[item.pk, item.forked_from_id])
    earlier = earlier.filter(passage_copy=now.passage_copy_id)
    same = {each.pk: each.question for each in earlier if _asked(each) == _asked(now)}
    differs = any(_grading(each) != _grading(now.question) for each in same.values())
    if not differs and not Regrade.objects.filter(version__in=same).exists():
        return []
    answers = (
        everyday_answers()
        .filter(
            Q(showing__version__item=item) | Q(showing__session__classroom=classroom),
            showing__version__in=same,
        )
        .select_related("showing__learner", "showing__session")
    )
    return [
        answer
        for answer in answers.order_by("pk")
        if _grade(answer, same[answer.showing.version_id], now.question) != answer.is_correct
    ]


def _asked(version: ItemVersion) -> object:
    typing = version.typing
    return (typing.prompt, version.stem) if typing else fingerprint(version.stem)


def _grading(content: Content) -> object:
    accepted = [set(keys) for keys in content.keys]
    return accepted, content.typing and content.typing.match_case


def _grade(answer: Answer, shown: Content, now: Content) -> bool:
    if not answer.showing.is_typed:
        is_right = {option.text: option.is_accepted for option in now.options}
        return is_right.get(answer.text, answer.is_correct)
    marks = zip(mark(now, answer.texts), mark(shown, answer.texts), strict=True)
    return all(new.is_right or (old.is_right and not new.option) for new, old in marks)


@transaction.atomic
def regrade(classroom: Classroom, item: Item, teacher: User, now: datetime) -> int:
    """The grades change at once. Schedules, scores and retention follow in a job."""
    lock(classroom)
    answers = misgraded(classroom, item)
    Regrade.objects.bulk_create(
        Regrade(answer=a, was_correct=a.is_correct, version=item.version, by=teacher, at=now)
        for a in answers
    )
    for grade in (True, False):
        changed = [answer.pk for answer in answers if answer.is_correct != grade]
        Answer.objects.filter(pk__in=changed).update(is_correct=grade)
    if answers:
        start_job(rebuild_learners, learners=sorted({a.showing.learner_id for a in answers}))
    return len(answers)


@job_task("practice.rebuild_learners", CHORES_QUEUE)
def rebuild_learners(turn: Turn) -> None:
    """One a turn, so that taps go on in between."""
    for learner in User.objects.filter(pk=turn.state["learners"].pop()):
        rebuild_learner(learner)
    with turn.go_on() if turn.state["learners"] else turn.finish():
        pass
