"""Anybody can be a guest, so what one stores is bounded, and is deleted when they stop coming."""

from datetime import datetime, timedelta

from django.utils import timezone

from itembank.transactions import writing
from tutor.accounts.expiry import forget_expired_sign_ins
from tutor.accounts.models import User
from tutor.practice.models import Session

KEPT_IDLE = timedelta(days=90)  # longer than a summer holiday
ROUNDS_A_DAY, ROUNDS_IN_ALL = 100, 2000

_DAY = timedelta(days=1)
_ROUNDS_AT_ONCE = 10


def make_guest(now: datetime) -> User:
    guest = User(name="Guest", origin=User.Origin.GUEST, kept_until=now + KEPT_IDLE + _DAY)
    guest.set_unusable_password()
    guest.save()
    return guest


def keep_longer(guest: User, now: datetime) -> bool:
    """Whether the date has moved. It has a day to spare, so it moves once a day at most."""
    if guest.kept_until and guest.kept_until >= now + KEPT_IDLE:
        return False
    guest.kept_until = now + KEPT_IDLE + _DAY
    guest.save(update_fields=["kept_until"])
    return True


def is_full(guest: User) -> bool:
    return Session.objects.filter(learner=guest).count() >= ROUNDS_IN_ALL


def seconds_to_next_round(guest: User, now: datetime) -> float:
    today = Session.objects.filter(learner=guest, started_at__gt=now - _DAY)
    starts = today.order_by("-started_at").values_list("started_at", flat=True)
    first = starts[ROUNDS_A_DAY - 1 :].first()
    return (first + _DAY - now).total_seconds() if first else 0


def expire() -> None:
    now = timezone.now()
    forget_expired_sign_ins(now)
    for guest in User.objects.filter(origin=User.Origin.GUEST, kept_until__lt=now):
        _delete(guest)


def _delete(guest: User) -> None:
    """In short transactions, so that taps go on. Their sign-in has ended, so they cannot see it."""
    rounds = Session.objects.filter(learner=guest)
    while latest := list(rounds.order_by("-pk").values_list("pk", flat=True)[:_ROUNDS_AT_ONCE]):
        with writing():
            rounds.filter(pk__in=latest).delete()
    with writing():
        guest.delete()
