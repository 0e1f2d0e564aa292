from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from itembank.content import Option
from itembank.models import Item, ItemVersion, Pattern, Usage
from tutor.accounts.models import User
from tutor.classes.models import Assignment, Classroom
from tutor.practice.policy import Match
from tutor.practice.progress import Reason, joined

IDLE_LIMIT = timedelta(minutes=30)


class Session(models.Model):
    """One learner's sitting. It ends when it is finished, or after 30 idle minutes."""

    class Purpose(models.TextChoices):
        PRACTICE = "practice"
        ASSIGNMENT = "assignment"
        STUDY = "study"

    learner = models.ForeignKey(
        User, models.CASCADE, related_name="practice_sessions", db_index=False
    )
    classroom = models.ForeignKey(
        Classroom, models.PROTECT, null=True, related_name="sessions", help_text="A guest has none."
    )
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.PRACTICE)
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="sessions")
    topic = models.CharField(max_length=30, blank=True)
    banks = models.JSONField(help_text="The ids of those that it draws on, the class's own first.")
    scope = models.JSONField(default=dict, help_text="The rest of its `catalogue.Scope`.")
    answered = models.PositiveSmallIntegerField(default=0)
    length = models.PositiveSmallIntegerField(default=10, help_text="Answers that finish it.")
    started_at = models.DateTimeField()
    active_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["learner", "ended_at"], name="session_under_way")]

    def __str__(self) -> str:
        return f"Session {self.pk} of {self.learner}"


class Showing(models.Model):
    """One version of an item, put before one learner."""

    class Mode(models.TextChoices):
        CHOICE = "choice"
        TYPED = "typed"

    session = models.ForeignKey(Session, models.CASCADE, related_name="showings")
    learner = models.ForeignKey(User, models.CASCADE, related_name="showings", db_index=False)
    position = models.PositiveIntegerField(help_text="Counts all of the learner's showings.")
    version = models.ForeignKey(ItemVersion, models.PROTECT, related_name="showings")
    fingerprint = models.CharField(max_length=16)
    is_unseen = models.BooleanField(help_text="The learner had never been shown this sentence.")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.CHOICE)
    option_ids = models.JSONField(help_text="In the order shown; none if the answer is typed.")
    reason = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Reason])
    condition = models.CharField(max_length=50, blank=True, help_text="Of a study.")
    follows = models.ForeignKey("Answer", models.SET_NULL, null=True, related_name="followers")
    match = models.CharField(
        max_length=10, blank=True, choices=[(each.value, each.value) for each in Match]
    )
    displayed_at = models.DateTimeField(null=True, help_text="Empty while it is only preloaded.")
    # Derived. The tap queues its answer here, and `tallying.py` takes it from the queue.
    uncounted_in = models.BigIntegerField(
        null=True, help_text="The class that has yet to count it."
    )
    counted_as_right = models.BooleanField(null=True, help_text="Empty until it is counted.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "position"], name="one_showing_at_a_time")
        ]
        indexes = [
            models.Index(fields=["learner", "fingerprint"], name="showing_by_sentence"),
            models.Index(
                fields=["uncounted_in", "id"],
                condition=models.Q(uncounted_in__isnull=False),
                name="showing_to_count",
            ),
        ]

    def __str__(self) -> str:
        return f"Showing {self.position} to {self.learner}"

    @property
    def is_typed(self) -> bool:
        return self.mode == self.Mode.TYPED

    @property
    def options(self) -> list[Option]:
        return self.version.options_in(self.option_ids)


class Answer(models.Model):
    """Its key is the showing, so there can be no second one.

    It is never rewritten, except that `is_correct` follows its regrades, which keep the old grade.
    """

    showing = models.OneToOneField(Showing, models.CASCADE, primary_key=True)
    responses = models.JSONField(
        help_text='One {"option": id or null, "text": text} for each blank.'
    )
    is_correct = models.BooleanField()
    answered_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    local_day = models.DateField()
    ability = models.FloatField(help_text="The learner's on this pattern, as believed before it.")
    latency_ms = models.PositiveIntegerField(null=True, help_text="Measured in the browser.")
    first_language = models.CharField(max_length=8, blank=True)
    origin = models.CharField(max_length=10, choices=User.Origin)

    def __str__(self) -> str:
        return self.text

    @property
    def texts(self) -> list[str]:
        return [response["text"] for response in self.responses]

    @property
    def text(self) -> str:
        return joined(self.texts)


class Report(models.Model):
    """A learner's word that something is wrong with an item."""

    class Problem(models.TextChoices):
        TWO_RIGHT = "two-right", gettext_lazy("More than one answer is right")
        WRONG_KEY = "wrong-key", gettext_lazy("The answer is wrong")
        UNCLEAR = "unclear", gettext_lazy("I do not understand the sentence")
        UNFIT = "unfit", gettext_lazy("The sentence is rude or upsetting")

    showing = models.OneToOneField(Showing, models.CASCADE, primary_key=True)
    problem = models.CharField(max_length=10, choices=Problem)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.problem


class Regrade(models.Model):
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="regrades")
    was_correct = models.BooleanField()
    version = models.ForeignKey(
        ItemVersion, models.PROTECT, related_name="+", help_text="Whose options it was graded by."
    )
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.answer}, once {'right' if self.was_correct else 'wrong'}"


class Reservation(models.Model):
    """A usage that stays out of a learner's practice, because a study will show it to them."""

    pk = models.CompositePrimaryKey("learner", "usage")
    learner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    usage = models.ForeignKey(Usage, models.CASCADE, related_name="+", db_index=False)

    def __str__(self) -> str:
        return f"{self.usage} for {self.learner}"


class Alert(models.Model):
    """An entry in a class's inbox."""

    class Cause(models.TextChoices):
        REPORTED = "reported"
        PREFERRED = "preferred"
        UNPICKED = "unpicked"

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+", db_index=False)
    version = models.ForeignKey(ItemVersion, models.CASCADE, related_name="+")
    cause = models.CharField(max_length=10, choices=Cause)
    detail = models.TextField(blank=True)
    is_open = models.BooleanField(default=True)
    settled_at = models.DateTimeField(null=True, help_text="Earlier reports have been dealt with.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["classroom", "version", "cause"], name="alert_once")
        ]

    def __str__(self) -> str:
        return self.detail or self.cause


# The rest is derived from the answers, and `rebuild.py` can make it again.


class StoredProgress(models.Model):
    """A `progress.Progress`. A tap locks this row, so one learner's taps take turns."""

    learner = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    state = models.TextField(help_text="JSON.")

    def __str__(self) -> str:
        return self.state


class Skill(models.Model):
    """How far a learner's ability on a pattern is from their general ability."""

    pk = models.CompositePrimaryKey("learner", "pattern")
    learner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="+", db_index=False)
    mean = models.FloatField()
    variance = models.FloatField()
    practised_on = models.DateField()

    def __str__(self) -> str:
        return f"{self.mean:+.1f}"


class StoredMemory(models.Model):
    """A `memory.Memory`."""

    pk = models.CompositePrimaryKey("learner", "usage")
    learner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    usage = models.ForeignKey(Usage, models.CASCADE, related_name="+", db_index=False)
    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="+", db_index=False)
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    wrong_choice = models.TextField(blank=True)
    mistake_on = models.DateField(null=True)
    due_on = models.DateField(null=True)
    reviewed_on = models.DateField()
    stability = models.FloatField()
    difficulty = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["learner", "due_on"], name="memory_by_due_day")]

    def __str__(self) -> str:
        return f"Due on {self.due_on}"


class Tally(models.Model):
    """Some of a class's answers, counted for its teachers' pages."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+", db_index=False)
    correct = models.IntegerField()
    wrong = models.IntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.correct} right, {self.wrong} wrong"


class LearnerTally(Tally):
    pk = models.CompositePrimaryKey("classroom", "learner")
    learner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    latest = models.TextField(help_text="JSON: the last few answers' ids and results.")
    latest_correct = models.IntegerField()
    answered_at = models.DateTimeField()


class WeekTally(Tally):
    pk = models.CompositePrimaryKey("classroom", "whose", "monday", "measure")
    whose = models.BigIntegerField(help_text="A learner's id, or 0 for the whole class.")
    monday = models.DateField()
    measure = models.CharField(max_length=20, help_text='"answers", or as in "control exact".')


class UsageTally(Tally):
    pk = models.CompositePrimaryKey("classroom", "since", "usage")
    since = models.DateField()
    usage = models.ForeignKey(Usage, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["classroom", "since", "-wrong", "correct", "usage"], name="most_missed"
            )
        ]


class ChoiceTally(Tally):
    """Wrong answers only. "I don't know" is the empty choice."""

    pk = models.CompositePrimaryKey("classroom", "since", "usage", "chosen")
    since = models.DateField()
    usage = models.ForeignKey(Usage, models.CASCADE, related_name="+", db_index=False)
    chosen = models.TextField()


class ConfusionTally(Tally):
    """Of preposition items. Right answers are counted under the empty choice."""

    pk = models.CompositePrimaryKey("classroom", "since", "preposition", "chosen")
    since = models.DateField()
    preposition = models.TextField()
    chosen = models.TextField()


class MistakeTally(Tally):
    """Wrong answers only, each by its name in `itembank.marking`."""

    pk = models.CompositePrimaryKey("classroom", "item", "fingerprint", "is_typed", "name")
    item = models.ForeignKey(
        Item, models.CASCADE, related_name="+", help_text="The original, for a fork."
    )
    fingerprint = models.CharField(max_length=16)
    is_typed = models.BooleanField()
    name = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["classroom", "-wrong", "item", "name"], name="commonest_mistakes")
        ]


class AssignmentTally(models.Model):
    pk = models.CompositePrimaryKey("assignment", "learner")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+", db_index=False)
    learner = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    done = models.IntegerField()
    correct = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.done} done"
