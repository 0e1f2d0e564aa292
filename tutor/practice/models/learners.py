"""What is known of a learner. `rebuild.py` can make it again from the answers."""

from django.db import models

from itembank.models import Pattern, Usage
from tutor.accounts.models import User
from tutor.practice.models.answers import Answer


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
