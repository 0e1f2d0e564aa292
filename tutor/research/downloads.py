from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def csv_download(chunks: Iterator[str], subject: str, table: str) -> StreamingHttpResponse:
    name = f"{slugify(subject, allow_unicode=True) or 'class'}-{table}.csv"
    return StreamingHttpResponse(
        chunks,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
