import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Bank",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("is_shared", models.BooleanField(default=False)),
                (
                    "starter_id",
                    models.SlugField(
                        help_text="Set on the banks that ship.", null=True, unique=True
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="banks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("preposition", "preposition"),
                            ("vocabulary", "vocabulary"),
                            ("reading", "reading"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("approved", "Approved"),
                            ("paused", "Paused"),
                            ("rejected", "Rejected"),
                            ("retired", "Retired"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("fingerprint", models.CharField(default="", max_length=16)),
                (
                    "difficulty",
                    models.FloatField(default=0, help_text="In logits; recalibrated from answers."),
                ),
                (
                    "quality",
                    models.FloatField(
                        default=0, help_text="The generator's score; review goes by it."
                    ),
                ),
                ("topic", models.CharField(blank=True, max_length=30)),
                (
                    "is_reserve",
                    models.BooleanField(
                        default=False,
                        help_text="Found for another item's family, and kept for follow-ups.",
                    ),
                ),
                (
                    "credit",
                    models.CharField(blank=True, help_text="Whose sentence it is.", max_length=200),
                ),
                ("starter_id", models.CharField(max_length=100, null=True, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bank",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="itembank.bank",
                    ),
                ),
                (
                    "family",
                    models.ManyToManyField(
                        help_text="Similar items found for it.",
                        related_name="leads",
                        to="itembank.item",
                    ),
                ),
                (
                    "forked_from",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="forks",
                        to="itembank.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ItemVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("stem", models.TextField()),
                (
                    "stored_options",
                    models.JSONField(help_text="A list of the fields of `content.Option`."),
                ),
                (
                    "level",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "A1"), (2, "A2"), (3, "B1"), (4, "B2"), (5, "C1"), (6, "C2")],
                        null=True,
                    ),
                ),
                ("fingerprint", models.CharField(db_index=True, max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        help_text="Empty if generated.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="itembank.item",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="current",
            field=models.OneToOneField(
                help_text="Empty only while the item is being created.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="itembank.itemversion",
            ),
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "bank",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="itembank.bank",
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="jobs.job"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="passage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="items",
                to="itembank.passage",
            ),
        ),
        migrations.CreateModel(
            name="Pattern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("preposition", "preposition"),
                            ("vocabulary", "vocabulary"),
                            ("reading", "reading"),
                        ],
                        max_length=20,
                    ),
                ),
                ("head", models.TextField(blank=True)),
                ("key", models.TextField()),
                ("object", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        fields=("key", "head", "object", "kind"), name="one_pattern"
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="item",
            name="pattern",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="itembank.pattern",
            ),
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("preposition", "preposition"),
                            ("vocabulary", "vocabulary"),
                            ("reading", "reading"),
                        ],
                        max_length=20,
                    ),
                ),
                ("head", models.TextField(blank=True)),
                ("key", models.TextField()),
                ("object", models.TextField(blank=True)),
                (
                    "pattern",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="usages",
                        to="itembank.pattern",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="itemversion",
            name="usage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="versions",
                to="itembank.usage",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="usage",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="itembank.usage",
            ),
        ),
        migrations.CreateModel(
            name="Explanation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "wrong_answer",
                    models.TextField(blank=True, help_text="Empty if it suits any wrong answer."),
                ),
                ("text", models.TextField()),
                ("example", models.TextField(blank=True)),
                (
                    "bank",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="explanations",
                        to="itembank.bank",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="explanations",
                        to="itembank.item",
                    ),
                ),
                (
                    "pattern",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="itembank.pattern",
                    ),
                ),
                (
                    "usage",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="itembank.usage"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="usage",
            constraint=models.UniqueConstraint(
                fields=("key", "head", "object", "kind"), name="one_usage"
            ),
        ),
        migrations.AddConstraint(
            model_name="itemversion",
            constraint=models.UniqueConstraint(fields=("item", "number"), name="one_version"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["bank", "status", "is_reserve", "difficulty"], name="item_by_level"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["bank", "topic", "status", "difficulty"], name="item_by_topic"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["usage", "bank", "status"], name="item_by_usage"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["pattern", "bank", "status"], name="item_by_pattern"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(fields=("bank", "forked_from"), name="one_fork"),
        ),
        migrations.AddConstraint(
            model_name="explanation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("item__isnull", False), ("pattern", None), ("usage", None)),
                    models.Q(("item", None), ("pattern", None), ("usage__isnull", False)),
                    models.Q(("item", None), ("pattern__isnull", False), ("usage", None)),
                    _connector="OR",
                ),
                name="explains_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="explanation",
            constraint=models.UniqueConstraint(
                fields=("bank", "item", "wrong_answer"), name="one_item_explanation"
            ),
        ),
        migrations.AddConstraint(
            model_name="explanation",
            constraint=models.UniqueConstraint(
                fields=("bank", "usage", "wrong_answer"), name="one_usage_explanation"
            ),
        ),
        migrations.AddConstraint(
            model_name="explanation",
            constraint=models.UniqueConstraint(
                fields=("bank", "pattern", "wrong_answer"), name="one_pattern_explanation"
            ),
        ),
    ]
