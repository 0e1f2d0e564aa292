"""The explanations that are stored, rather than built."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from itembank.marking import mistake_named
from itembank.models.banks import Bank
from itembank.models.items import Item, ItemVersion
from itembank.models.usages import Pattern, Usage
from itembank.typed_answers import Mistake


class Caption(models.Model):
    """A teacher's approval of one explanation for a class's mistake, on one or more items."""

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="captions")
    approved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    approved_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Caption {self.pk}"


class Explanation(models.Model):
    """Why the key is right, or an answer wrong. It is about one item, usage or pattern.

    One with a caption may be about another bank's item, and is then for its own bank's class only.
    """

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="explanations")
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="explanations")
    usage = models.ForeignKey(Usage, models.CASCADE, null=True)
    pattern = models.ForeignKey(Pattern, models.CASCADE, null=True)
    wrong_answer = models.TextField(blank=True, help_text="Empty if it suits any wrong answer.")
    text = models.TextField()
    example = models.TextField(blank=True)
    caption = models.ForeignKey(Caption, models.CASCADE, null=True, related_name="explanations")
    version = models.ForeignKey(
        ItemVersion,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="What a caption was approved for. It holds while the item asks the same.",
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(item__isnull=False, usage=None, pattern=None)
                | Q(item=None, usage__isnull=False, pattern=None)
                | Q(item=None, usage=None, pattern__isnull=False),
                name="explains_one_thing",
            ),
            *(
                models.UniqueConstraint(
                    fields=["bank", subject, "wrong_answer"], name=f"one_{subject}_explanation"
                )
                for subject in ("item", "usage", "pattern")
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def mistake(self) -> Mistake | None:
        """The one that it explains, if it belongs to a caption."""
        return mistake_named(self.wrong_answer, self.version.question) if self.version else None
