"""Grade and store a tap."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import transaction

from itembank.content import Option
from tutor.practice.models import IDLE_LIMIT, Answer, Session, Showing


@transaction.atomic
def record_answer(
    showing: Showing, chosen: Option, *, now: datetime, zone: ZoneInfo, latency_ms: int | None
) -> Answer:
    """A showing that has an answer already keeps it, and that one is returned."""
    answer, is_new = Answer.objects.get_or_create(
        showing=showing,
        defaults={
            "responses": [{"option": chosen.id, "text": chosen.text}],
            "is_correct": chosen.is_accepted,
            "answered_at": now,
            "time_zone": zone.key,
            "local_day": now.astimezone(zone).date(),
            "latency_ms": latency_ms,
            "first_language": showing.learner.first_language,
            "origin": showing.learner.origin,
        },
    )
    if is_new:
        session = showing.session
        is_last = Answer.objects.filter(showing__session=session).count() >= session.length
        Session.objects.filter(
            pk=session.pk, ended_at=None, active_at__gte=now - IDLE_LIMIT
        ).update(active_at=now, ended_at=now if is_last else None)
    return answer
