from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_cards_and_invitees"),
    ]

    operations = [
        migrations.CreateModel(
            name="SpentAllowance",
            fields=[
                ("key", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("whole_at", models.FloatField(db_index=True, help_text="In Unix time.")),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="kept_until",
            field=models.DateTimeField(help_text="A guest is deleted after it.", null=True),
        ),
    ]
