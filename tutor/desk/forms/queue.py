import math
from typing import Any

from django import forms

from itembank.models import KIND_CHOICES, LEVEL_CHOICES, Passage
from tutor.desk.forms.widgets import LongSelect
from tutor.desk.lookups import numbers
from tutor.desk.queue import STATUSES, Place, Queue

_TEXTS_LISTED = 100


class QueueForm(forms.Form):
    """The filters in a page's address. One that makes no sense is left out."""

    search = forms.CharField(required=False, max_length=100, widget=forms.SearchInput)
    text = forms.IntegerField(required=False, widget=LongSelect)
    kind = forms.ChoiceField(
        choices=[("", "Any kind"), *((k, name.capitalize()) for k, name in KIND_CHOICES)],
        required=False,
        widget=LongSelect,
    )
    level = forms.TypedChoiceField(
        choices=[("", "Any level"), *((str(n), name) for n, name in LEVEL_CHOICES)],
        coerce=int,
        empty_value=None,
        required=False,
        widget=LongSelect,
    )
    status = forms.ChoiceField(choices=STATUSES.items(), required=False)
    after = forms.CharField(required=False)

    def queue(self, bank: int, **fixed: Any) -> Queue:
        self.is_valid()
        names = ("search", "text", "kind", "level", "status")
        wanted = {name: value for name in names if (value := self.cleaned_data.get(name))} | fixed
        if wanted.get("text") and not Passage.objects.filter(pk=wanted["text"], bank=bank).exists():
            del wanted["text"]
        return Queue(bank, **wanted)

    def list_texts_of(self, bank: int) -> bool:
        texts = Passage.objects.filter(bank=bank).order_by("-pk").values_list("pk", "title")
        choices = [(str(pk), title) for pk, title in texts[:_TEXTS_LISTED]]
        self.fields["text"].widget.choices = [("", "Any text"), *choices]
        return bool(choices)

    def clean_after(self) -> Place | None:
        quality, _, id_ = self.cleaned_data["after"].partition("_")
        try:
            place = Place(float(quality), numbers([id_])[0])
        except ValueError, IndexError:
            return None
        return place if math.isfinite(place.quality) else None
