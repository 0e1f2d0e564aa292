"""A class's answers, counted. `tallying.py` can count them again."""

from django.db import models

from itembank.models import Item, ItemVersion, Usage
from tutor.accounts.models import User
from tutor.classes.models import Assignment, Classroom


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


class Recheck(models.Model):
    """A note that a class's counted answers to a version have changed. `rechecks.py` reads it."""

    class Purpose(models.TextChoices):
        DIFFICULTY = "difficulty"
        SUSPICION = "suspicion"

    purpose = models.CharField(max_length=10, choices=Purpose)
    version = models.ForeignKey(ItemVersion, models.CASCADE, related_name="+")
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+", db_index=False)

    def __str__(self) -> str:
        return f"{self.purpose} of version {self.version_id}"
