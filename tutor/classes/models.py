import secrets
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from itembank.content import Level
from itembank.models import LEVEL_CHOICES, Bank, Item, Passage
from tutor.accounts.models import User

# No vowels, so no words; nothing that reads like another character on a whiteboard.
_CODE_ALPHABET = "CDFGHJKMNPQRTVWXY34679"


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(7))


class Classroom(models.Model):
    name = models.CharField(max_length=100)
    code = models.CharField(max_length=12, unique=True, default=new_code)
    level = models.PositiveSmallIntegerField(choices=LEVEL_CHOICES, default=Level.A2.value)
    time_zone = models.CharField(max_length=64, default="UTC")
    first_language = models.CharField(
        max_length=8, blank=True, help_text="Empty to go by the learners who have joined."
    )
    teachers = models.ManyToManyField(User, related_name="classes_taught")
    own_bank = models.OneToOneField(
        Bank, models.PROTECT, related_name="+", help_text="Takes the class's texts and edits."
    )
    banks = models.ManyToManyField(
        Bank, related_name="classrooms", help_text="What the class practises, its own included."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def items(self) -> QuerySet[Item]:
        """The items of its banks, with the class's forks in place of their originals."""
        forked = Item.objects.filter(bank_id=self.own_bank_id, forked_from__isnull=False)
        return Item.objects.filter(bank__classrooms=self).exclude(
            pk__in=forked.values("forked_from")
        )


class Enrolment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="enrolments")
    learner = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    is_home = models.BooleanField(help_text="The account was made in this class.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "learner"], name="enrol_once")]

    def __str__(self) -> str:
        return f"{self.learner} in {self.classroom}"


class Assignment(models.Model):
    """A text's approved items, to be answered by a day."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="assignments")
    due_on = models.DateField(help_text="In the class's time zone.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "passage"], name="assign_once")]

    def __str__(self) -> str:
        return f"{self.passage}, by {self.due_on}"
