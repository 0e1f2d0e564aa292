from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Work done in short turns. A broker's message only says which turn to take."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (Status.WAITING, Status.RUNNING)

    task = models.CharField(max_length=100)
    queue = models.CharField(max_length=20)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    state = models.JSONField(default=dict, help_text="The arguments, and how far the work has got.")
    turn = models.PositiveIntegerField(
        default=0, help_text="Only the holder of the current turn may write results."
    )
    lease_ends_at = models.DateTimeField(
        default=timezone.now, help_text="When the turn counts as lost if nothing is heard of it."
    )
    crashes = models.PositiveSmallIntegerField(default=0, help_text="Turns lost in a row.")
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    message = models.TextField(blank=True, help_text="What is happening, or how it ended.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["status", "lease_ends_at"], name="job_by_lease")]

    def __str__(self) -> str:
        return f"{self.task} #{self.pk} ({self.status})"

    @property
    def is_active(self) -> bool:
        return self.status in self.ACTIVE
