"""Allowances that are spent a try at a time and come back steadily, shared by every process.

A row holds only the time at which its allowance will be whole again, and is deleted then. Tries
that race past the check are all counted, so the wait afterwards is longer by as much.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.utils.crypto import salted_hmac

from tutor.accounts.models import SpentAllowance

_SPEND = """
INSERT INTO accounts_spentallowance AS old ("key", whole_at) VALUES (%(key)s, %(now)s + %(step)s)
ON CONFLICT ("key") DO UPDATE
SET whole_at = %(step)s + CASE WHEN old.whole_at > %(now)s THEN old.whole_at ELSE %(now)s END"""


class Rate(NamedTuple):
    at_once: int
    then_every: int  # seconds

    def of(self, *holder: object) -> Allowance:
        return Allowance(disguised(self, *holder), self)


class Allowance(NamedTuple):
    key: str
    rate: Rate


def disguised(*parts: object) -> str:
    """Keyed by the installation's secret, since there are few enough addresses to try them all."""
    return salted_hmac("throttle", ascii(parts), algorithm="sha256").hexdigest()[:16]


def seconds_to_wait(allowances: Sequence[Allowance], now: datetime) -> float:
    """Until each has a try left."""
    slack = {key: (rate.at_once - 1) * rate.then_every for key, rate in allowances}
    spent = SpentAllowance.objects.filter(key__in=slack).values_list("key", "whole_at")
    return max([0, *(whole_at - slack[key] - now.timestamp() for key, whole_at in spent)])


def spend(allowances: Sequence[Allowance], now: datetime) -> None:
    # No transaction: a statement that locks one row cannot deadlock.
    with connection.cursor() as cursor:
        for key, rate in allowances:
            cursor.execute(_SPEND, {"key": key, "now": now.timestamp(), "step": rate.then_every})
    forget_whole_allowances(now, most=2 * len(allowances))  # more than were added


def forget_whole_allowances(now: datetime, most: int) -> int:
    whole = SpentAllowance.objects.filter(whole_at__lte=now.timestamp())
    keys = list(whole.values_list("key", flat=True)[:most])
    return sum(whole.filter(key=key).delete()[0] for key in keys)
