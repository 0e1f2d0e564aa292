from datetime import date
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest
from django.utils import timezone

from tutor.accounts.zones import zone_names
from tutor.classes.models import Classroom


def browsers_zone(request: HttpRequest) -> ZoneInfo | None:
    name = unquote(request.COOKIES.get("zone", ""))
    return ZoneInfo(name) if name in zone_names() else None


def local_today(request: HttpRequest, classroom: Classroom | None = None) -> date:
    return timezone.localdate(
        None, browsers_zone(request) or (classroom.zone if classroom else None)
    )
