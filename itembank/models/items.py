"""Items, and the versions of them that learners answer."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from itembank.content import Content, Excerpt, Level, Option, Practises, Typing, stored_options
from itembank.models.banks import Bank, Passage, PassageCopy, marked_excerpt
from itembank.models.usages import KIND_CHOICES, Pattern, Usage

LEVEL_CHOICES = [(level.value, level.name) for level in Level]


class Item(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        APPROVED = "approved"
        PAUSED = "paused"
        REJECTED = "rejected"
        RETIRED = "retired"

    class Fault(models.TextChoices):
        TWO_RIGHT = "two-right", "Two right answers"
        TOO_EASY = "too-easy", "Too easy"
        TOO_HARD = "too-hard", "Too hard"
        SENTENCE = "sentence", "Poor sentence"
        USELESS = "useless", "Not worth learning"

    class EditNeeded(models.TextChoices):
        NONE = "none"
        MINOR = "minor"
        MODERATE = "moderate"
        MAJOR = "major"
        DISCARD = "discard"

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="items", db_index=False)
    kind = models.CharField(max_length=20, choices=KIND_CHOICES)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    current = models.OneToOneField(
        "ItemVersion",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Empty only while the item is being created.",
    )
    # Copied from the current version, so that choosing or searching for an item needs no join.
    usage = models.ForeignKey(Usage, models.PROTECT, null=True, related_name="+", db_index=False)
    pattern = models.ForeignKey(
        Pattern, models.PROTECT, null=True, related_name="+", db_index=False
    )
    fingerprint = models.CharField(max_length=16, default="")
    level = models.PositiveSmallIntegerField(choices=LEVEL_CHOICES, null=True)
    search_text = models.TextField(db_default="")
    difficulty = models.FloatField(default=0, help_text="In logits; recalibrated from answers.")
    passage = models.ForeignKey(Passage, models.SET_NULL, null=True, related_name="items")
    quality = models.FloatField(default=0, help_text="The generator's score; review goes by it.")
    doubt = models.TextField(blank=True, db_default="", help_text="Why review should look twice.")
    stored_runners_up = models.JSONField(null=True, help_text="Options to swap in, the best first.")
    risks = models.JSONField(null=True, help_text="Of a teacher's own options, by their text.")
    is_unchecked = models.BooleanField(
        default=False, db_default=False, help_text="A teacher's words wait for the veto."
    )
    reviewed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    reviewed_at = models.DateTimeField(null=True)
    rejected_for = models.CharField(max_length=10, choices=Fault, blank=True, db_default="")
    edit_needed = models.CharField(max_length=10, choices=EditNeeded, blank=True, db_default="")
    topic = models.CharField(max_length=30, blank=True)
    family = models.ManyToManyField(
        "self", symmetrical=False, related_name="leads", help_text="Similar items found for it."
    )
    is_reserve = models.BooleanField(
        default=False, help_text="Found for another item's family, and kept for follow-ups."
    )
    credit = models.CharField(max_length=200, blank=True, help_text="Whose sentence it is.")
    starter_id = models.CharField(max_length=100, null=True, unique=True)
    forked_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="forks")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["bank", "status", "is_reserve", "difficulty"], name="item_by_level"
            ),
            models.Index(fields=["bank", "topic", "status", "difficulty"], name="item_by_topic"),
            models.Index(fields=["usage", "bank", "status"], name="item_by_usage"),
            models.Index(fields=["pattern", "bank", "status"], name="item_by_pattern"),
            # It holds all that the review queue filters by, so a search reads nothing else.
            models.Index(
                fields="bank is_reserve status -quality id kind level search_text".split(),
                name="item_queue",
            ),
            models.Index(fields=["reviewed_by", "reviewed_at"], name="item_by_reviewer"),
            models.Index(fields=["bank"], condition=Q(is_unchecked=True), name="item_to_check"),
        ]
        constraints = [models.UniqueConstraint(fields=["bank", "forked_from"], name="one_fork")]

    def __str__(self) -> str:
        return f"Item {self.pk}"

    @property
    def version(self) -> ItemVersion:
        assert self.current is not None
        return self.current

    @property
    def runners_up(self) -> list[Option]:
        taken = {option.text.casefold() for option in self.version.options}
        options = stored_options(self.stored_runners_up or ())
        return [option for option in options if option.text.casefold() not in taken]

    def risk_of(self, option: Option) -> float | None:
        """The chance that a wrong option is right too. None until the veto has judged it."""
        risk: float | None = (self.risks or {}).get(option.text, option.evidence.get("risk"))
        return risk

    @property
    def relatives(self) -> list[Item]:
        """Those of its family that are still wanted."""
        gone = (self.Status.REJECTED, self.Status.RETIRED)
        return [member for member in self.family.all() if member.status not in gone]


class ItemVersion(models.Model):
    """Never changed once stored, so that every answer keeps the item that it was given to."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    stem = models.TextField()
    stored_options = models.JSONField(help_text="A list of the fields of `content.Option`.")
    stored_typing = models.JSONField(null=True, help_text="The fields of `content.Typing`.")
    usage = models.ForeignKey(Usage, models.PROTECT, null=True, related_name="versions")
    level = models.PositiveSmallIntegerField(choices=LEVEL_CHOICES, null=True)
    passage_copy = models.ForeignKey(
        PassageCopy, models.PROTECT, null=True, related_name="versions"
    )
    evidence_start = models.PositiveIntegerField(default=0, db_default=0)
    evidence_end = models.PositiveIntegerField(default=0, db_default=0)
    fingerprint = models.CharField(max_length=16, db_index=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, help_text="Empty if generated."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "number"], name="one_version")]

    def __str__(self) -> str:
        return self.stem

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return stored_options(self.stored_options)

    def options_in(self, order: list[int]) -> list[Option]:
        return self.question.options_in(order)

    @property
    def accepted(self) -> list[Option]:
        return [option for option in self.options if option.is_accepted]

    @property
    def typing(self) -> Typing | None:
        return Typing(**self.stored_typing) if self.stored_typing else None

    @cached_property
    def question(self) -> Content:
        """Its words alone, which need no further query."""
        return Content(self.stem, self.options, typing=self.typing)

    @property
    def excerpt(self) -> Excerpt | None:
        return marked_excerpt(self.passage_copy_id, self.evidence_start, self.evidence_end)

    @property
    def content(self) -> Content:
        usage = self.usage
        return Content(
            self.stem,
            self.options,
            Practises(usage.words, usage.pattern.words) if usage else None,
            Level(self.level) if self.level else None,
            self.excerpt,
            self.typing,
        )
