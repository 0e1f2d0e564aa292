"""What a class's teachers are asked to look at."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from itembank.models import ItemVersion
from tutor.classes.models import Classroom
from tutor.practice.models.answers import Showing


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
