from typing import Any

from django import forms
from django.conf import settings

from generation.limits import read_bounded
from itembank.files.decoding import ENCODINGS
from jobs.errors import ReadableError
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.classes.roster_files import LONGEST, read_roster
from tutor.desk.forms.sizes import limit_size


class RosterForm(forms.Form):
    """A pasted list or a file. Either way, the cleaned data hold a `roster`."""

    names = forms.CharField(
        label="Paste the names",
        help_text="One name a line, or cells copied from a spreadsheet with their header.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8}),
    )
    file = forms.FileField(
        label="Or upload a file",
        help_text="CSV or xlsx, with a column “Name”, or “First name” and “Last name”. "
        "“Language” and “ID” are optional.",
        required=False,
    )
    encoding = forms.ChoiceField(
        label="The file’s encoding",
        help_text="Choose it only if the preview shows wrong letters.",
        choices=ENCODINGS,
        required=False,
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].widget.attrs |= limit_size(settings.LIMITS.file_bytes)

    def clean(self) -> None:
        if self.errors:
            return
        data, limits = self.cleaned_data, settings.LIMITS
        file = data["file"]
        if file and data["names"].strip():
            raise forms.ValidationError("Paste the names or upload a file, but not both.")
        try:
            data["roster"] = read_roster(
                read_bounded(file, limits) if file else data["names"].encode(),
                most=limits.roster_learners,
                most_unpacked=limits.unpacked_bytes,
                encoding=data["encoding"] if file else "utf_8",
            )
        except ReadableError as error:
            self.add_error("file" if file else "names", str(error))


class NameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST, help_text="They sign in with it.")


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="New password",
        help_text="At least 6 characters. It signs them out everywhere; their card still works.",
        strip=False,
        min_length=6,
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


class MoveForm(forms.Form):
    def __init__(self, data: Any, teacher: User, classroom: Classroom) -> None:
        super().__init__(data)
        others = teacher.classes_taught.filter(is_archived=False).exclude(pk=classroom.pk)
        self.others = {str(each.pk): each for each in others.order_by("name")}
        self.fields["classroom"] = forms.TypedChoiceField(
            label="Move to",
            choices=[(id_, each.name) for id_, each in self.others.items()],
            coerce=self.others.get,
        )
