import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tutor.classes.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("itembank", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Classroom",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "code",
                    models.CharField(
                        default=tutor.classes.models.new_code, max_length=12, unique=True
                    ),
                ),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "A1"), (2, "A2"), (3, "B1"), (4, "B2"), (5, "C1"), (6, "C2")],
                        default=2,
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "first_language",
                    models.CharField(
                        blank=True,
                        help_text="Empty to go by the learners who have joined.",
                        max_length=8,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "banks",
                    models.ManyToManyField(
                        help_text="What the class practises, its own included.",
                        related_name="classrooms",
                        to="itembank.bank",
                    ),
                ),
                (
                    "own_bank",
                    models.OneToOneField(
                        help_text="Takes the class's texts and edits.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="itembank.bank",
                    ),
                ),
                (
                    "teachers",
                    models.ManyToManyField(
                        related_name="classes_taught", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_on", models.DateField(help_text="In the class's time zone.")),
                (
                    "passage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="itembank.passage",
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="classes.classroom",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("classroom", "passage"), name="assign_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_home", models.BooleanField(help_text="The account was made in this class.")),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="classes.classroom",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("classroom", "learner"), name="enrol_once")
                ],
            },
        ),
    ]
