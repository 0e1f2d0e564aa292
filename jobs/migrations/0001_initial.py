import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task", models.CharField(max_length=100)),
                ("queue", models.CharField(max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.JSONField(
                        default=dict, help_text="The arguments, and how far the work has got."
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Only the holder of the current turn may write results.",
                    ),
                ),
                (
                    "lease_ends_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When the turn counts as lost if nothing is heard of it.",
                    ),
                ),
                (
                    "crashes",
                    models.PositiveSmallIntegerField(default=0, help_text="Turns lost in a row."),
                ),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveBigIntegerField(default=0)),
                (
                    "message",
                    models.TextField(blank=True, help_text="What is happening, or how it ended."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [models.Index(fields=["status", "lease_ends_at"], name="job_by_lease")],
            },
        ),
    ]
