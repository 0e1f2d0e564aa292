import django.utils.timezone
from django.db import migrations, models

import tutor.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        default=tutor.accounts.models.unused_username, max_length=150, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("learner", "Learner"),
                            ("teacher", "Teacher"),
                            ("researcher", "Researcher"),
                        ],
                        default="learner",
                        max_length=10,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[("real", "Real"), ("guest", "Guest"), ("simulated", "Simulated")],
                        default="real",
                        max_length=10,
                    ),
                ),
                ("is_administrator", models.BooleanField(default=False)),
                ("first_language", models.CharField(blank=True, max_length=8)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("learner", "Learner"),
                            ("teacher", "Teacher"),
                            ("researcher", "Researcher"),
                        ],
                        default="teacher",
                        max_length=10,
                    ),
                ),
                ("is_administrator", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
    ]
