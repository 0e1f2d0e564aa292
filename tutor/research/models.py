from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from jobs.models import Job
from tutor.accounts.models import User
from tutor.classes.models import Classroom


class Share(models.Model):
    """A teacher lets a researcher use a class's items, and see its answers under pseudonyms."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="shares", db_index=False)
    researcher = models.ForeignKey(User, models.CASCADE, related_name="shares")
    shared_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    shared_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["classroom", "researcher"], name="share_once")
        ]

    def __str__(self) -> str:
        return f"{self.classroom} with {self.researcher}"


def exports_folder() -> Path:
    return Path(settings.DATA_FOLDER, "exports")


class Export(models.Model):
    """A zip file that a researcher has asked for. Its job's state says what is to be in it."""

    researcher = models.ForeignKey(User, models.CASCADE, related_name="exports")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    members = models.JSONField(default=dict, help_text="The ids of those in it, by cohort.")
    is_revoked = models.BooleanField(default=False, help_text="Somebody in it has since left.")

    def __str__(self) -> str:
        return f"Export {self.pk}"

    @property
    def file(self) -> Path:
        return exports_folder() / f"{self.pk}.zip"
