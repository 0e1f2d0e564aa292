import secrets
from datetime import date, datetime
from random import Random
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from itembank.content import Option
from itembank.models import ItemVersion
from tutor.accounts.models import User
from tutor.practice.models import Session
from tutor.studies.design.rating import Judgement


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_pseudonym() -> str:
    """It starts with a letter, so that no spreadsheet reads it as a number."""
    return f"p{secrets.token_hex(5)}"


class Study(models.Model):
    """Its design never changes once it is set up."""

    class Kind(models.TextChoices):
        RETENTION = "retention", "Retention protocol"
        COMPARISON = "comparison", "Comparison of options"
        RATING = "rating", "Expert rating"

    researcher = models.ForeignKey(User, models.PROTECT, related_name="studies")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=100)
    consent = models.TextField()
    needs_guardian = models.BooleanField(default=False)
    seed = models.PositiveIntegerField()
    gives_feedback = models.BooleanField(default=False)
    drawn_from = models.TextField(help_text="Which items it was built from, in words.")
    length = models.PositiveSmallIntegerField(help_text="Items in a session.")
    groups = models.PositiveSmallIntegerField(default=1)
    controls = models.PositiveSmallIntegerField(default=0)
    warm_ups = models.PositiveSmallIntegerField(default=0)
    sources = models.JSONField(default=dict, help_text="Of a comparison: each one's label.")
    starts_on = models.DateField(null=True, blank=True)
    delays = models.JSONField(default=list, help_text="Days from each session to the next.")
    days_late = models.PositiveSmallIntegerField(default=3, help_text="Until it is missing.")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    is_open = models.BooleanField(default=True, help_text="Its link enrols new participants.")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    @property
    def is_rating(self) -> bool:
        return self.kind == self.Kind.RATING

    def admits(self, user: User | None) -> bool:
        return self.is_open and (self.is_rating or not user or user.is_learner)

    def random(self, *purpose: object) -> Random:
        """The same draws for the same seed and purpose, whatever else has been drawn."""
        return Random(" ".join(map(str, (self.seed, *purpose))))


class StudyItem(models.Model):
    """A `design.materials.Place`. It keeps its version, whatever becomes of the item."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="items", db_index=False)
    version = models.ForeignKey(ItemVersion, models.PROTECT, related_name="+")
    option_ids = models.JSONField()
    family = models.PositiveIntegerField()
    part = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField(null=True)
    condition = models.CharField(max_length=50, blank=True)
    difficulty = models.FloatField(help_text="In logits, when the study was set up.")
    grade = models.FloatField(null=True, help_text="The experts' mean, at that time.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "family", "part"], name="one_of_each_part")
        ]

    def __str__(self) -> str:
        return f"Family {self.family}, part {self.part}"

    @property
    def options(self) -> list[Option]:
        return self.version.options_in(self.option_ids)


class Participant(models.Model):
    """Made when somebody consents."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="participations")
    pseudonym = models.CharField(max_length=16, unique=True, default=new_pseudonym)
    number = models.PositiveIntegerField(help_text="With the seed, it decides their draws.")
    group = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64, help_text="It decides their days.")
    families = models.JSONField(default=list, help_text="In a retention protocol, theirs.")
    reserved = models.JSONField(null=True, help_text="Usages, until they are released.")
    consented_at = models.DateTimeField()
    guardians_token = models.CharField(max_length=32, unique=True, default=new_token)
    guardian = models.CharField(max_length=100, blank=True, help_text="Researchers never see it.")
    guardian_consented_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="take_part_once")]

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def awaits_guardian(self) -> bool:
        return self.study.needs_guardian and not self.guardian_consented_at

    @property
    def is_active(self) -> bool:
        return not (self.withdrawn_at or self.awaits_guardian or self.study.ended_at)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()


def consenting_participants() -> QuerySet[Participant]:
    """The only ones whom a researcher sees."""
    has_guardian = Q(study__needs_guardian=False) | Q(guardian_consented_at__isnull=False)
    return Participant.objects.filter(has_guardian, withdrawn_at=None)


class Visit(models.Model):
    """One of a participant's sessions, once they have opened it. They can pause and go on."""

    participant = models.ForeignKey(
        Participant, models.CASCADE, related_name="visits", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    session = models.OneToOneField(Session, models.CASCADE, related_name="visit")
    closes_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "number"], name="visit_once")]

    def __str__(self) -> str:
        return f"Session {self.number} of {self.participant}"


class Rating(models.Model):
    rater = models.ForeignKey(Participant, models.CASCADE, related_name="ratings", db_index=False)
    item = models.ForeignKey(StudyItem, models.CASCADE, related_name="ratings")
    grade = models.PositiveSmallIntegerField(help_text="A key of `design.rating.GRADE_BANDS`.")
    stored_judgements = models.JSONField(help_text="The fields of `Judgement`, in the order shown.")
    rated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rater", "item"], name="rate_once")]

    def __str__(self) -> str:
        return f"{self.item} by {self.rater}"

    @property
    def judgements(self) -> list[Judgement]:
        return [Judgement(**each) for each in self.stored_judgements]
