from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_url(request: HttpRequest, path: str) -> str:
    """The address for other people's devices, even when the teacher is on localhost."""
    return (
        settings.PUBLIC_ADDRESS + path
        if settings.PUBLIC_ADDRESS
        else request.build_absolute_uri(path)
    )


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "::1"}
