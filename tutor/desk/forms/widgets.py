from collections.abc import Iterable
from html import escape
from typing import Any

from django import forms
from django.conf import settings
from django.forms.utils import flatatt
from django.utils.safestring import SafeString, mark_safe

from generation.limits import megabytes


class LongSelect(forms.Select):
    """Django renders a template for each option, which takes 50 ms for the time zones."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs) | {"name": name})
        return mark_safe(f"<select{attributes}>{_options(self.choices, str(value))}</select>")


def _options(choices: Iterable[Any], chosen: str) -> str:
    return "".join(
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(label)}</option>'
        if isinstance(label, str)
        else f'<optgroup label="{escape(value)}">{_options(label, chosen)}</optgroup>'
        for value, label in choices
    )


def date_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def file_input(suffixes: Iterable[str] = ()) -> forms.FileInput:
    return forms.FileInput(
        {"accept": ",".join(suffixes) or False} | limit_size(settings.LIMITS.file_bytes)
    )


def limit_size(most_bytes: int) -> dict[str, object]:
    """A widget's attributes, with which the browser refuses an oversized value unsent."""
    return {
        "data-most-bytes": most_bytes,
        "data-too-large": f"This is too large: the limit is {megabytes(most_bytes)}.",
    }
