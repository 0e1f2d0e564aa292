from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def page_of(
    request: HttpRequest, rows: Sequence[Any] | QuerySet[Any, Any], size: int, name: str = "page"
) -> Page[Any]:
    """The page that the address asks for, or the nearest that there is."""
    return Paginator(rows, size).get_page(request.GET.get(name))
