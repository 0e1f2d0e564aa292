"""Make what is derived from the answers again."""

from dataclasses import astuple, dataclass, field
from datetime import date
from itertools import groupby

from django.db.models import F, QuerySet

from itembank.content import Kind
from itembank.difficulty import starting_difficulty
from itembank.models import Item
from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.practice.ability import NEW_SKILL, Belief, calibrated, starting_ability
from tutor.practice.memory import Memory
from tutor.practice.models import Answer, Session, Showing, Skill, StoredMemory
from tutor.practice.progress import Outcome, Progress, Reason, after_answer
from tutor.practice.records import answers_by
from tutor.practice.sessions import GUESTS_LEVEL
from tutor.practice.sql import upsert
from tutor.practice.state import MEMORY_COLUMNS, read_progress, write_progress
from tutor.practice.tallying import recount_learner


@dataclass
class _Replay:
    """What a learner's answers lead to, worked out in memory."""

    progress: Progress
    grades: list[tuple[int, bool]] = field(default_factory=list)  # of the answers so far
    skills: dict[int | None, tuple[Belief, date]] = field(default_factory=dict)  # by pattern
    memories: dict[int, Memory] = field(default_factory=dict)  # by usage

    def catch_up(self, answers: QuerySet[Answer]) -> None:
        for outcome in map(_outcome, answers[len(self.grades) :]):
            skill, _ = self.skills.get(outcome.pattern, (NEW_SKILL, None))
            self.progress, skill, new = after_answer(self.progress, skill, self.memories, outcome)
            if outcome.pattern:
                self.skills[outcome.pattern] = skill, outcome.day
            self.memories |= {memory.usage: memory for memory in new}
            self.grades.append((outcome.answer, outcome.is_right))

    def store(self, learner: int) -> None:
        Skill.objects.filter(learner=learner).delete()
        StoredMemory.objects.filter(learner=learner).delete()
        write_progress(learner, self.progress)
        skills = [(learner, pattern, *skill, day) for pattern, (skill, day) in self.skills.items()]
        columns = "learner_id pattern_id mean variance practised_on".split()
        upsert("practice_skill", columns[:2], columns[2:], skills)
        memories = [(learner, *astuple(memory)) for memory in self.memories.values()]
        columns = ["learner_id", *MEMORY_COLUMNS.split(", ")]
        upsert("practice_storedmemory", columns[:2], columns[2:], memories)


def rebuild_learner(learner: User) -> None:
    """Replay a learner's answers, against the items' difficulties as they are now.

    Their classes' tallies are put right too, so this is all that a regrade needs to call.
    """
    sessions = Session.objects.filter(learner=learner, answered__gt=0).order_by("pk")
    level = sessions.values_list("classroom__level", flat=True).first() or GUESTS_LEVEL
    answers = answers_by(learner).select_related(
        "showing__version__item", "showing__version__usage", "showing__follows__showing__version"
    )
    first = Progress(starting_ability(level))
    replay = _Replay(first)
    replay.catch_up(answers.all())  # before the lock, for which taps would wait
    with writing():
        read_progress(learner.pk, lock=True)
        if list(answers.values_list("pk", "is_correct")[: len(replay.grades)]) != replay.grades:
            replay = _Replay(first)  # some were regraded meanwhile
        replay.catch_up(answers.all())
        replay.store(learner.pk)
    recount_learner(learner)


def recalibrate_items() -> None:
    """From real learners' first sight of each item's current sentence. Typing it is harder."""
    rows = Answer.objects.filter(
        origin=User.Origin.REAL,
        showing__is_unseen=True,
        showing__mode=Showing.Mode.CHOICE,
        showing__fingerprint=F("showing__version__item__fingerprint"),
    ).values_list(
        "showing__version__item",
        "showing__version__item__current__level",
        "showing__fingerprint",
        "showing__version__item__difficulty",
        "ability",
        "is_correct",
        "showing__option_ids",
    )
    changed = []
    by_item = groupby(rows.order_by("showing__version__item").iterator(), lambda row: row[:4])
    for (item, level, fingerprint, old), answers in by_item:
        evidence = [(ability, is_right, 1 / len(ids)) for *_, ability, is_right, ids in answers]
        new = calibrated(starting_difficulty(level, fingerprint), evidence)
        if abs(new - old) > 0.01:
            changed.append(Item(pk=item, difficulty=new))
    for start in range(0, len(changed), 200):  # short transactions, so that taps go on
        with writing():
            Item.objects.bulk_update(changed[start : start + 200], ["difficulty"])


def _outcome(answer: Answer) -> Outcome:
    showing, version = answer.showing, answer.showing.version
    return Outcome(
        answer=answer.pk,
        day=answer.local_day,
        is_right=answer.is_correct,
        text=answer.text,
        item=version.item_id,
        usage=version.usage_id,
        pattern=version.usage.pattern_id if version.usage else None,
        difficulty=version.item.difficulty,
        options=len(showing.option_ids),
        is_unseen=showing.is_unseen,
        reason=Reason(showing.reason),
        follows=showing.follows_id,
        followed_usage=showing.follows.showing.version.usage_id if showing.follows else None,
        is_reading=version.item.kind == Kind.READING,
        passage=version.passage_copy_id,
        is_english=version.item.kind != Kind.TYPED,
    )
