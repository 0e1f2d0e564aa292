import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("classes", "0001_initial"),
        ("itembank", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Showing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(help_text="Counts all of the learner's showings."),
                ),
                ("fingerprint", models.CharField(max_length=16)),
                (
                    "is_unseen",
                    models.BooleanField(
                        help_text="The learner had never been shown this sentence."
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("choice", "Choice"), ("typed", "Typed")],
                        default="choice",
                        max_length=10,
                    ),
                ),
                ("option_ids", models.JSONField(help_text="In the order shown.")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("new", "new"),
                            ("follow-up", "follow-up"),
                            ("review", "review"),
                            ("control", "control"),
                            ("assigned", "assigned"),
                        ],
                        max_length=10,
                    ),
                ),
                ("condition", models.CharField(blank=True, help_text="Of a study.", max_length=50)),
                (
                    "match",
                    models.CharField(
                        blank=True,
                        choices=[("exact", "exact"), ("pattern", "pattern"), ("repeat", "repeat")],
                        max_length=10,
                    ),
                ),
                (
                    "displayed_at",
                    models.DateTimeField(help_text="Empty while it is only preloaded.", null=True),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="showings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="showings",
                        to="itembank.itemversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("practice", "Practice"),
                            ("assignment", "Assignment"),
                            ("study", "Study"),
                        ],
                        default="practice",
                        max_length=10,
                    ),
                ),
                ("topic", models.CharField(blank=True, max_length=30)),
                (
                    "banks",
                    models.JSONField(
                        help_text="The ids of those that it draws on, the class's own first."
                    ),
                ),
                ("answered", models.PositiveSmallIntegerField(default=0)),
                (
                    "length",
                    models.PositiveSmallIntegerField(
                        default=10, help_text="Answers that finish it."
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("active_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sessions",
                        to="classes.assignment",
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        help_text="A guest has none.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sessions",
                        to="classes.classroom",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="practice_sessions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredProgress",
            fields=[
                (
                    "learner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("state", models.TextField(help_text="JSON.")),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "showing",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="practice.showing",
                    ),
                ),
                (
                    "responses",
                    models.JSONField(
                        help_text='One {"option": id or null, "text": text} for each blank.'
                    ),
                ),
                ("is_correct", models.BooleanField()),
                ("answered_at", models.DateTimeField()),
                ("time_zone", models.CharField(max_length=64)),
                ("local_day", models.DateField()),
                (
                    "ability",
                    models.FloatField(
                        help_text="The learner's on this pattern, as believed before it."
                    ),
                ),
                (
                    "latency_ms",
                    models.PositiveIntegerField(help_text="Measured in the browser.", null=True),
                ),
                ("first_language", models.CharField(blank=True, max_length=8)),
                (
                    "origin",
                    models.CharField(
                        choices=[("real", "Real"), ("guest", "Guest"), ("simulated", "Simulated")],
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "showing",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="practice.showing",
                    ),
                ),
                (
                    "problem",
                    models.CharField(
                        choices=[
                            ("two-right", "More than one answer is right"),
                            ("wrong-key", "The answer is wrong"),
                            ("unclear", "I do not understand the sentence"),
                            ("unfit", "The sentence is rude or upsetting"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="showing",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="showings",
                to="practice.session",
            ),
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "learner",
                        "pattern",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("mean", models.FloatField()),
                ("variance", models.FloatField()),
                ("practised_on", models.DateField()),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="itembank.pattern",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredMemory",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "learner",
                        "usage",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("wrong_choice", models.TextField(blank=True)),
                ("mistake_on", models.DateField(null=True)),
                ("due_on", models.DateField(null=True)),
                ("reviewed_on", models.DateField()),
                ("stability", models.FloatField()),
                ("difficulty", models.FloatField()),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="itembank.pattern",
                    ),
                ),
                (
                    "usage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="itembank.usage",
                    ),
                ),
                (
                    "answer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="practice.answer",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="showing",
            name="follows",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="followers",
                to="practice.answer",
            ),
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(fields=["learner", "ended_at"], name="session_under_way"),
        ),
        migrations.AddIndex(
            model_name="storedmemory",
            index=models.Index(fields=["learner", "due_on"], name="memory_by_due_day"),
        ),
        migrations.AddIndex(
            model_name="showing",
            index=models.Index(fields=["learner", "fingerprint"], name="showing_by_sentence"),
        ),
        migrations.AddConstraint(
            model_name="showing",
            constraint=models.UniqueConstraint(
                fields=("learner", "position"), name="one_showing_at_a_time"
            ),
        ),
    ]
