from typing import Any

from django import forms

from itembank.content import Option
from tutor.practice.models import Showing

_LONGEST_LATENCY_MS = 24 * 60 * 60 * 1000


class AnswerForm(forms.Form):
    """The browser knows an option only by its place on the screen, which gives nothing away."""

    choice = forms.IntegerField(min_value=0)
    latency_ms = forms.CharField(required=False)

    def __init__(self, showing: Showing, data: Any) -> None:
        super().__init__(data)
        self._options = showing.options

    def clean_choice(self) -> Option:
        place: int = self.cleaned_data["choice"]
        if place >= len(self._options):
            raise forms.ValidationError("That is not one of the options.")
        return self._options[place]

    def clean_latency_ms(self) -> int | None:
        """An odd measurement is dropped; it must not cost the learner the answer."""
        try:
            latency = int(self.cleaned_data["latency_ms"])
        except ValueError:
            return None
        return latency if 0 <= latency <= _LONGEST_LATENCY_MS else None
