from django import forms
from django.conf import settings

from generation.language.word_lists import read_word_list
from generation.models import WordList
from itembank.content import Level
from itembank.languages import LANGUAGES, OTHER
from jobs.errors import ReadableError
from tutor.accounts.zones import zone_names
from tutor.classes.models import Classroom
from tutor.desk.forms.widgets import LongSelect, file_input

_LEVEL_NAMES = (
    "beginner",
    "elementary",
    "intermediate",
    "upper intermediate",
    "advanced",
    "proficient",
)


class ClassroomForm(forms.ModelForm):  # type: ignore[type-arg]
    level = forms.TypedChoiceField(
        choices=[(level.value, f"{level.name}, {_LEVEL_NAMES[level - 1]}") for level in Level],
        coerce=int,
        initial=Level.A2.value,
        help_text="Practice from the starter bank begins at this level.",
    )
    first_language = forms.ChoiceField(
        label="Learners’ first language",
        help_text="Wrong options are chosen to tempt its speakers.",
        choices=[("", "Go by who joins"), *LANGUAGES[:-1], (OTHER, "Mixed, or another")],
        required=False,
        widget=LongSelect,
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name.replace("_", " ")) for name in sorted(zone_names())],
        initial="UTC",
        widget=LongSelect,
    )
    uses_starter = forms.BooleanField(
        label="Also practise the starter bank", required=False, initial=True
    )

    class Meta:
        model = Classroom
        fields = ["name", "level", "first_language", "time_zone"]
        labels = {"name": "Class name"}


class SettingsForm(ClassroomForm):
    uses_grimm = forms.BooleanField(
        label="Also practise Grimm’s Law, a model-written bank of historical linguistics",
        required=False,
    )
    is_typed = forms.BooleanField(
        label="Harder: learners type the missing word, and see no options", required=False
    )
    word_list = forms.FileField(
        label="Your own graded word list",
        help_text="Optional. A CSV or xlsx table with the columns “word” and “level” (A1 to C2). "
        "It comes first when new items are graded.",
        required=False,
        widget=file_input(),
    )

    class Meta(ClassroomForm.Meta):
        fields = [*ClassroomForm.Meta.fields, "is_typed"]

    field_order = [*ClassroomForm.Meta.fields, "uses_starter", "uses_grimm", "is_typed"]

    def clean_word_list(self) -> WordList | None:
        if not (file := self.cleaned_data["word_list"]):
            return None
        try:
            levels = read_word_list(file.name, file, settings.LIMITS)
        except ReadableError as error:
            raise forms.ValidationError(str(error)) from error
        return WordList(name=file.name[:200], levels=levels)
