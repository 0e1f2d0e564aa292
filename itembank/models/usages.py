"""What items teach, by which similar ones are found."""

from django.db import models

from itembank.content import Kind, Words

KIND_CHOICES = [(kind.value, kind.value) for kind in Kind]


class Lemmas(models.Model):
    """A vocabulary word has only a key, and its part of speech in place of a head."""

    kind = models.CharField(max_length=20, choices=KIND_CHOICES)
    head = models.TextField(blank=True)
    key = models.TextField()
    object = models.TextField(blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["key", "head", "object", "kind"], name="one_%(class)s")
        ]

    def __str__(self) -> str:
        return str(self.words)

    @property
    def words(self) -> Words:
        return Words(self.head, self.key, self.object)


class Pattern(Lemmas):
    """The pair that governs a choice: "depend on", "at night"."""


class Usage(Lemmas):
    """One use of a pattern: "depend on weather". Items that share either are similar."""

    pattern = models.ForeignKey(Pattern, models.PROTECT, related_name="usages")
