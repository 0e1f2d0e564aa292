"""Where items are kept, and the texts that they come from."""

from functools import lru_cache

from django.conf import settings
from django.db import models
from django.utils import timezone

from itembank.content import Excerpt
from jobs.models import Job


class Bank(models.Model):
    name = models.CharField(max_length=100)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="banks"
    )
    is_shared = models.BooleanField(default=False)
    starter_id = models.SlugField(null=True, unique=True, help_text="Set on the banks that ship.")

    def __str__(self) -> str:
        return self.name


class Passage(models.Model):
    """A teacher's text, and the job that drafts its items."""

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="passages")
    title = models.CharField(max_length=200)
    text = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title


class PassageCopy(models.Model):
    """The words that reading questions are about. It never changes, and outlives its `Passage`."""

    digest = models.CharField(primary_key=True, max_length=32, help_text="Of its title and text.")
    title = models.TextField()
    text = models.TextField()

    def __str__(self) -> str:
        return self.title


@lru_cache(maxsize=256)
def stored_excerpt(digest: str | None) -> Excerpt | None:
    """With no evidence marked. A digest always names the same words, so this is never stale."""
    if digest is None:
        return None
    return Excerpt(*PassageCopy.objects.values_list("title", "text").get(pk=digest))


def marked_excerpt(digest: str | None, start: int, end: int) -> Excerpt | None:
    found = stored_excerpt(digest)
    return found and Excerpt(found.title, found.text, start, end)
