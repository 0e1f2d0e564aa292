from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def keep_for_their_year(apps: Apps, schema_editor: object) -> None:
    """Their sign-in lasts a year from their first visit, and is their only way in."""
    guests = apps.get_model("accounts", "User").objects.filter(origin="guest")
    guests.update(kept_until=F("created_at") + timedelta(days=366))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_throttle_and_guests")]
    operations = [migrations.RunPython(keep_for_their_year, migrations.RunPython.noop)]
