"""Ask the database what the policy needs to know, and find the item that comes next."""

from dataclasses import dataclass
from datetime import date
from random import Random

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Abs, Coalesce

from itembank.content import Level
from itembank.models import Item
from itembank.starter import starter_bank
from tutor.practice.models import Answer, Session, Showing
from tutor.practice.policy import Match, Past, Reason, Similar, choose_similar, due_mistakes

_REMEMBERED_ANSWERS = 300


@dataclass(frozen=True)
class Choice:
    item_id: int
    reason: Reason
    follows_id: int | None = None
    match: Match | None = None


def items_on_offer(session: Session) -> QuerySet[Item]:
    items = session.classroom.items if session.classroom else starter_bank().items.all()
    return items.filter(status=Item.Status.APPROVED)


def choose_next(session: Session, position: int, today: date, random: Random) -> Choice | None:
    shown = Showing.objects.filter(learner_id=session.learner_id, displayed_at__isnull=False)
    sightings = shown.filter(fingerprint=OuterRef("current__fingerprint")).order_by("-position")
    items = items_on_offer(session).annotate(last_seen=Subquery(sightings.values("position")[:1]))

    for mistake, reason in due_mistakes(_history(session), position, today, random):
        is_similar = Q(pk=mistake.item)
        if mistake.pattern:
            is_similar |= Q(current__usage__pattern=mistake.pattern)
        rows = (
            items.filter(is_similar).order_by("pk").values_list("pk", "current__usage", "last_seen")
        )
        if found := choose_similar(mistake, reason, [Similar(*row) for row in rows], random):
            return Choice(found[0].item, reason, mistake.id, found[1])

    level = session.classroom.level if session.classroom else Level.A2.value
    if new := _best_new(items.filter(last_seen=None), shown, level):
        return Choice(random.choice(new), Reason.NEW)
    if oldest := items.order_by("last_seen").first():
        return Choice(oldest.pk, Reason.REVIEW, match=Match.REPEAT)
    return None


def _history(session: Session) -> list[Past]:
    rows = (
        Answer.objects.filter(
            showing__learner_id=session.learner_id,
            showing__session__classroom=session.classroom,
        )
        .order_by("-showing__position")
        .values_list(
            "pk",
            "showing__position",
            "local_day",
            "is_correct",
            "showing__reason",
            "showing__follows",
            "showing__version__item",
            "showing__version__usage",
            "showing__version__usage__pattern",
        )
    )
    return [Past(*row) for row in rows[:_REMEMBERED_ANSWERS]][::-1]  # type: ignore[arg-type]


def _best_new(unseen: QuerySet[Item], shown: QuerySet[Showing], level: int) -> list[int]:
    """The teacher's own items, then those near the class's level that teach something new.

    Other sentences of a pattern already met come late, so that they are there for follow-ups.
    """
    met_pattern = shown.filter(version__usage__pattern=OuterRef("current__usage__pattern"))
    met_usage = shown.filter(version__usage=OuterRef("current__usage"))
    cost = Case(
        When(is_reserve=True, then=10),
        When(bank__starter_id=None, forked_from=None, then=-1),
        default=Abs(Coalesce(F("current__level"), level) - level)
        + Case(When(Exists(met_usage), then=4), When(Exists(met_pattern), then=2), default=0),
    )
    rows = list(unseen.annotate(cost=cost).order_by("cost", "pk").values_list("pk", "cost")[:150])
    return [item for item, its_cost in rows if its_cost == rows[0][1]]
