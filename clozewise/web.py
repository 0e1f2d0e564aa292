"""Small adjustments to how Django serves every page."""

from collections.abc import Callable

from django.conf import settings
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.http import HttpRequest, HttpResponse
from whitenoise.storage import CompressedManifestStaticFilesStorage

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)

_Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: _Handler) -> _Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        return response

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
