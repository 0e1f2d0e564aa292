from io import BytesIO
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse


def public_url(request: HttpRequest, path: str) -> str:
    """The address for other people's devices, even when the teacher is on localhost."""
    return (
        settings.PUBLIC_ADDRESS + path
        if settings.PUBLIC_ADDRESS
        else request.build_absolute_uri(path)
    )


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "::1"}


def qr_picture(url: str) -> HttpResponse:
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", omitsize=True, light="white")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
