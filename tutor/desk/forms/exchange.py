import hashlib
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict

from generation.item_files import read_item_file
from generation.limits import megabytes
from itembank.content import Kind, Level
from itembank.exchange.reading import SUFFIXES
from itembank.exchange.writing import FORMATS
from itembank.files.decoding import ENCODINGS
from itembank.models import LEVEL_CHOICES, Passage
from jobs.errors import ReadableError
from tutor.classes.models import Classroom
from tutor.desk.exchange import Selection
from tutor.desk.forms.widgets import LongSelect, file_input


class ImportForm(forms.Form):
    """The browser sends the file again to confirm, so nothing is kept between the two steps."""

    file = forms.FileField(
        label="A file of questions",
        allow_empty_file=True,
        help_text=f"Up to {settings.LIMITS.import_items:,} questions and "
        f"{megabytes(settings.LIMITS.file_bytes)}.",
        error_messages={"required": "Choose a file."},
        widget=file_input(SUFFIXES),
    )
    encoding = forms.ChoiceField(
        label="The file’s encoding",
        choices=ENCODINGS,
        required=False,
        help_text="Change this if letters look wrong in the preview.",
    )

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        file, encoding = data["file"], data["encoding"]
        try:
            data["reading"] = read_item_file(file.name, file, settings.LIMITS, encoding)
        except ReadableError as error:
            self.add_error("file", str(error))
            return
        file.seek(0)
        data["digest"] = hashlib.sha256(encoding.encode() + file.read()).hexdigest()

    @property
    def is_confirmed(self) -> bool:
        """Only what was previewed can be confirmed."""
        return bool(self.data.get("confirm") == self.cleaned_data["digest"])


class ExportForm(forms.Form):
    text = forms.ModelChoiceField(
        Passage.objects.none(),
        required=False,
        widget=LongSelect,
        label="From",
        error_messages={"invalid_choice": "This class has no such text."},
    )
    kind = forms.ChoiceField(
        choices=[("", "Any kind"), *((kind.value, kind.value.capitalize()) for kind in Kind)],
        required=False,
    )
    level = forms.TypedChoiceField(
        choices=[("", "Any level"), *LEVEL_CHOICES],
        coerce=lambda value: Level(int(value)),
        empty_value=None,
        required=False,
    )
    own = forms.BooleanField(label="Leave out the starter bank and shared banks", required=False)
    format = forms.ChoiceField(
        choices=[(name, each.label) for name, each in FORMATS.items()], required=False
    )

    def __init__(self, classroom: Classroom, data: QueryDict) -> None:
        super().__init__(data)
        self.classroom = classroom
        passages = Passage.objects.filter(bank_id=classroom.own_bank_id).only("title")
        self.fields["text"].queryset = passages  # type: ignore[attr-defined]
        titles = passages.order_by("-pk").values_list("pk", "title")

        def choices() -> list[tuple[str, str]]:
            """Only if the form is shown: a download or a worksheet just reads it."""
            return [("", "All items"), *((str(pk), title) for pk, title in titles)]

        self.fields["text"].widget.choices = choices

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            data["format"] = FORMATS[data["format"] or next(iter(FORMATS))]
            data["selection"] = Selection(
                self.classroom, data["text"], data["kind"], data["level"], data["own"]
            )
        return data
