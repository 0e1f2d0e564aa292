from typing import Any

from django import forms

from tutor.accounts.models import User
from tutor.classes.models import Classroom


class _Researchers(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        """Two may have one name."""
        return f"{obj.name} ({obj.username})"


class ShareForm(forms.Form):
    researcher = _Researchers(None, empty_label="Choose a researcher")

    def __init__(self, classroom: Classroom, data: Any = None) -> None:
        super().__init__(data)
        researchers = User.objects.filter(role=User.Role.RESEARCHER).order_by("name")
        field: Any = self.fields["researcher"]
        # One who has it already is still a good choice, as after a second click.
        field.queryset = researchers if data else researchers.exclude(shares__classroom=classroom)
        self.has_choices = field.queryset.exists()
