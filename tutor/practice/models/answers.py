"""What learners were shown, and what they answered."""

from datetime import timedelta

from django.db import models

from itembank.content import Option
from itembank.models import ItemVersion, Usage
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
    version = models.ForeignKey(
        ItemVersion, models.PROTECT, related_name="showings", db_index=False
    )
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
            models.Index(fields=["version", "id"], name="showing_by_version"),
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
