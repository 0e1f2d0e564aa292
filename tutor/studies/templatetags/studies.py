from typing import Any

from django import template
from django.utils import timezone

from tutor.accounts.models import User
from tutor.studies.schedule import timetables

register = template.Library()


@register.inclusion_tag("studies/_mine.html")
def studies_of(user: User) -> dict[str, Any]:
    """For a home page, whose own app knows nothing of studies."""
    theirs = user.participations.filter(withdrawn_at=None)
    places = timetables(theirs, timezone.now()) if theirs.exists() else []
    return {"studies": [(each.study, any(a.is_open for a in found)) for each, found in places]}
