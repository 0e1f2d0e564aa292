"""Tell apart the browsers that share an address, by a signed cookie."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from tutor.accounts.allowances import disguised

_COOKIE = "clozewise_device"
_NEW_FOR_SECONDS = 60
_MOST_MARKS = 80  # a tablet that a whole class shares, each pupil with a name and a card


@dataclass
class Device:
    id: str
    first_seen: int
    marks: list[str] = field(default_factory=list)  # of what it has got right, the latest first

    def is_new(self, now: datetime) -> bool:
        return now.timestamp() < self.first_seen + _NEW_FOR_SECONDS

    def knows(self, door: str, what: str) -> bool:
        return disguised(door, what) in self.marks

    def remember(self, door: str, what: str) -> None:
        self.marks = list(dict.fromkeys([disguised(door, what), *self.marks]))[:_MOST_MARKS]


def device_of(request: HttpRequest, now: datetime) -> Device:
    if cookie := request.get_signed_cookie(_COOKIE, default=None):
        id_, first_seen, *marks = cookie.split(".")
        return Device(id_, int(first_seen), marks)
    return Device(secrets.token_hex(8), int(now.timestamp()))


def save_device(response: HttpResponseBase, device: Device) -> None:
    value = ".".join([device.id, str(device.first_seen), *device.marks])
    response.set_signed_cookie(_COOKIE, value, **lasting_cookie())


def lasting_cookie() -> dict[str, Any]:
    is_https = settings.SESSION_COOKIE_SECURE
    return {"max_age": timedelta(days=365), "secure": is_https, "httponly": True, "samesite": "Lax"}


def network_of(request: HttpRequest) -> str:
    """An IPv6 client can choose any address of its /64."""
    text: str = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        if isinstance(address := ip_address(text), IPv6Address):
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return text
