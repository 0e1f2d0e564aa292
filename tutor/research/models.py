from django.db import models
from django.utils import timezone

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
