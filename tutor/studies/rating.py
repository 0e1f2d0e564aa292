"""An expert rates a study's items, in an order of their own."""

from collections.abc import Sequence
from datetime import datetime

from itembank.content import Option
from tutor.studies.design.rating import Judgement
from tutor.studies.models import Participant, Rating, StudyItem


def order_for(rater: Participant) -> list[int]:
    """Of the families."""
    length = rater.study.length
    return rater.study.random(rater.number, "items").sample(range(1, length + 1), length)


def first_unrated(rater: Participant) -> int | None:
    """Its place in their order, from 1."""
    rated = set(rater.ratings.values_list("item__family", flat=True))
    return next((n for n, family in enumerate(order_for(rater), 1) if family not in rated), None)


def shuffled_options(rater: Participant, item: StudyItem) -> list[Option]:
    """Nothing but their place reaches the page, so nothing there tells which is the key."""
    random = rater.study.random(rater.number, "options", item.family)
    return random.sample(item.options, len(item.options))


def rate(
    rater: Participant, item: StudyItem, grade: int, judgements: Sequence[Judgement], now: datetime
) -> None:
    stored = [each._asdict() for each in judgements]
    new = {"grade": grade, "stored_judgements": stored, "rated_at": now}
    Rating.objects.update_or_create(rater=rater, item=item, defaults=new)
