import secrets
from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from itembank.content import Level
from itembank.models import LEVEL_CHOICES, Bank, Item, Passage
from tutor.accounts.models import User

# No vowels, so no words; nothing that reads like another character on a whiteboard.
CODE_ALPHABET = "CDFGHJKMNPQRTVWXY34679"


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(7))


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
    is_typed = models.BooleanField(
        default=False, db_default=False, help_text="Its learners type the word in a gap."
    )
    is_open = models.BooleanField(default=True, help_text="Its code lets new learners join.")
    is_archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def items(self) -> QuerySet[Item]:
        """The items of its banks, with the class's forks in place of their originals."""
        forked = Item.objects.filter(bank_id=self.own_bank_id, forked_from__isnull=False)
        # Its own bank holds no original, and saying so spares a look-up for each item there.
        is_kept = Q(bank=self.own_bank_id) | ~Q(pk__in=forked.values("forked_from"))
        return Item.objects.filter(is_kept, bank__classrooms=self)


class Enrolment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="enrolments")
    learner = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    is_home = models.BooleanField(help_text="The account was made in this class, or moved here.")
    school_id = models.CharField(max_length=60, blank=True, help_text="From an imported roster.")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "learner"], name="enrol_once")]

    def __str__(self) -> str:
        return f"{self.learner} in {self.classroom}"


class Departure(models.Model):
    """An enrolment that has ended. The class keeps the answers, and can take the learner back."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="departures")
    learner = models.ForeignKey(User, models.CASCADE, related_name="departures")
    is_home = models.BooleanField()
    school_id = models.CharField(max_length=60, blank=True)
    left_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "learner"], name="leave_once")]

    def __str__(self) -> str:
        return f"{self.learner}, once in {self.classroom}"


class Assignment(models.Model):
    """Questions from a text, a bank or a topic, to be answered by a day.

    A fixed one is the same items for everybody. An adaptive one is a number of questions, each
    chosen for the learner.
    """

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200, default="")
    passage = models.ForeignKey(Passage, models.CASCADE, null=True, related_name="assignments")
    bank = models.ForeignKey(
        Bank, models.CASCADE, null=True, related_name="assignments", help_text="A text's too."
    )
    topic = models.CharField(max_length=30, blank=True)
    is_adaptive = models.BooleanField(default=False)
    is_typed = models.BooleanField(default=False, db_default=False, help_text="As a class can be.")
    size = models.PositiveSmallIntegerField(
        null=True, help_text="Empty for all of a text's approved items, now and later."
    )
    items = models.ManyToManyField(Item, related_name="+", help_text="Of a fixed one with a size.")
    due_on = models.DateField(help_text="To the end of that day, in the class's time zone.")
    counted_for = models.CharField(
        max_length=32, blank=True, help_text="A hash of the items and learners last counted."
    )

    def __str__(self) -> str:
        return f"{self.title}, by {self.due_on}"

    @property
    def is_past_due(self) -> bool:
        return self.due_on < self.classroom.today
