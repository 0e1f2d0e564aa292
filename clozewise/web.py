"""Small adjustments to how Django serves every page."""

from collections.abc import Callable

from django.conf import settings
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from whitenoise.storage import CompressedManifestStaticFilesStorage

type Handler = Callable[[HttpRequest], HttpResponse]


def redirect_to_https(get_response: Handler) -> Handler:
    """Only when a proxy says that the request was plain HTTP.

    Django's own redirect would loop for ever behind a proxy that says nothing. Anybody may be
    believed here, since a forged header only sends its sender to the public address.
    """

    def respond(request: HttpRequest) -> HttpResponse:
        if request.META.get("HTTP_X_FORWARDED_PROTO") == "http":
            secure = settings.PUBLIC_ADDRESS + "/" + request.get_full_path().removeprefix("/")
            return HttpResponsePermanentRedirect(secure, preserve_request=True)
        return get_response(request)

    return respond


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Uses plain names until the files are collected, so that `manage.py runserver` works."""

    def stored_name(self, name: str) -> str:
        return super().stored_name(name) if self.hashed_files else name


class BoundedUploadHandler(TemporaryFileUploadHandler):
    """Keeps just enough of an oversized file for its reader to see that it is over the limit."""

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if start <= settings.LIMITS.file_bytes:
            super().receive_data_chunk(raw_data, start)
