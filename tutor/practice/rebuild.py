"""Make what is derived from a learner's answers again."""

from dataclasses import astuple, dataclass, field
from datetime import date

from django.db.models import QuerySet

from itembank.content import Kind
from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.practice.ability import NEW_SKILL, STARTING_VARIANCE, Belief
from tutor.practice.memory import Memory
from tutor.practice.models import Answer, Skill, StoredMemory
from tutor.practice.progress import Outcome, Progress, Reason, after_answer
from tutor.practice.records import answers_by
from tutor.practice.sessions import hold_progress
from tutor.practice.sql import upsert
from tutor.practice.state import MEMORY_COLUMNS, write_progress
from tutor.practice.tallying import recount_learner


@dataclass
class _Replay:
    """What a learner's answers lead to, worked out in memory."""

    progress: Progress | None = None  # until the first answer
    grades: list[tuple[int, bool]] = field(default_factory=list)  # of the answers so far
    skills: dict[int | None, tuple[Belief, date]] = field(default_factory=dict)  # by pattern
    memories: dict[int, Memory] = field(default_factory=dict)  # by usage

    def catch_up(self, answers: QuerySet[Answer]) -> None:
        for answer in answers[len(self.grades) :]:
            # The first answer has the ability that they began with, whatever their level now.
            before = self.progress or Progress(Belief(answer.ability, STARTING_VARIANCE))
            outcome = _outcome(answer)
            skill, _ = self.skills.get(outcome.pattern, (NEW_SKILL, None))
            self.progress, skill, new = after_answer(before, skill, self.memories, outcome)
            if outcome.pattern:
                self.skills[outcome.pattern] = skill, outcome.day
            self.memories |= {memory.usage: memory for memory in new}
            self.grades.append((outcome.answer, outcome.is_right))

    def store(self, learner: int) -> None:
        Skill.objects.filter(learner=learner).delete()
        StoredMemory.objects.filter(learner=learner).delete()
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
    answers = answers_by(learner).select_related(
        "showing__version__item", "showing__version__usage", "showing__follows__showing__version"
    )
    replay = _Replay()
    replay.catch_up(answers.all())  # before the lock, for which taps would wait
    with writing():
        stored = hold_progress(learner)
        if list(answers.values_list("pk", "is_correct")[: len(replay.grades)]) != replay.grades:
            replay = _Replay()  # some were regraded meanwhile
        replay.catch_up(answers.all())
        write_progress(learner.pk, replay.progress or Progress(stored.ability))
        replay.store(learner.pk)
    recount_learner(learner)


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
