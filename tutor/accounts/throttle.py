"""Slow down guessing and the making of accounts, without shutting out a school.

A refused try costs nothing, and a browser's allowance is far smaller than its address's. So a
pupil who guesses is stopped long before those beside them could notice.

A door is any name for one way in, such as "card" or "class 7". Each has its own allowances.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from math import ceil
from typing import Concatenate, cast

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.defaults import page_not_found

from tutor.accounts.allowances import Allowance, Rate, seconds_to_wait, spend
from tutor.accounts.devices import Device, device_of, network_of, save_device

# Wrong passwords for one account. Each rate is above the last, so one alone cannot use up the next.
ACCOUNT_ON_DEVICE, ACCOUNT_AT_ADDRESS, ACCOUNT = Rate(10, 120), Rate(25, 100), Rate(60, 90)
# Wrong passwords for any account, and wrong codes or tokens.
WRONG_ON_DEVICE, WRONG_AT_ADDRESS = Rate(20, 60), Rate(1000, 10)
# New accounts. A whole class may join on one tablet.
NEW_ON_DEVICE, NEW_AT_ADDRESS, NEW = Rate(40, 300), Rate(600, 60), Rate(5000, 10)


class TooManyTriesError(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Throttle:
    """Each method raises TooManyTriesError before any work is done, and `throttled` answers it."""

    device: Device
    network: str
    now: datetime

    def password[T](self, door: str, account: str, check: Callable[[], T | None]) -> T | None:
        """`account` is the name as it is compared, whether or not anybody has it."""
        allowances = [ACCOUNT_ON_DEVICE.of(door, account, self.device.id)]
        if not self.device.knows(door, account):  # else nothing done elsewhere can keep it out
            allowances += [
                ACCOUNT_AT_ADDRESS.of(door, account, self.network),
                ACCOUNT.of(door, account),
                *self._from_here(door, WRONG_ON_DEVICE, WRONG_AT_ADDRESS),
            ]
        return self._try(allowances, door, account, check)

    def secret[T](self, door: str, secret: str, find: Callable[[], T | None]) -> T | None:
        """A code or a token. To send one that the device has got right before is no guess."""
        if self.device.knows(door, secret):
            return find()
        allowances = self._from_here(door, WRONG_ON_DEVICE, WRONG_AT_ADDRESS)
        return self._try(allowances, door, secret, find)

    def new_account(self, door: str) -> None:
        allowances = [*self._from_here(door, NEW_ON_DEVICE, NEW_AT_ADDRESS), NEW.of(door)]
        self._check(allowances)
        spend(allowances, self.now)

    def _from_here(self, door: str, on_device: Rate, at_address: Rate) -> list[Allowance]:
        """A script that drops its cookie is always new, so it holds up only other new devices."""
        is_new = self.device.is_new(self.now)
        return [on_device.of(door, self.device.id), at_address.of(door, self.network, is_new)]

    def _try[T](
        self, allowances: list[Allowance], door: str, what: str, find: Callable[[], T | None]
    ) -> T | None:
        self._check(allowances)
        if (found := find()) is None:
            spend(allowances, self.now)
        else:
            self.device.remember(door, what)
        return found

    def _check(self, allowances: list[Allowance]) -> None:
        if seconds := seconds_to_wait(allowances, self.now):
            raise TooManyTriesError(seconds)


class ThrottledRequest(HttpRequest):
    throttle: Throttle


def throttled(
    view: Callable[Concatenate[ThrottledRequest, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Gives a view `request.throttle`."""

    @wraps(view)
    @never_cache
    def respond(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        request, now = cast(ThrottledRequest, request), timezone.now()
        request.throttle = Throttle(device_of(request, now), network_of(request), now)
        try:
            response = view(request, *args, **kwargs)
        except TooManyTriesError as error:
            response = ask_to_wait(request, "429.html", error.seconds)
        except Http404 as error:  # a wrong guess must get the cookie too
            response = page_not_found(request, error)
        save_device(response, request.throttle.device)
        return response

    return respond


def ask_to_wait(request: HttpRequest, template: str, seconds: float) -> HttpResponse:
    response = render(request, template, {"minutes": ceil(seconds / 60)}, status=429)
    response["Retry-After"] = ceil(seconds)
    return response
