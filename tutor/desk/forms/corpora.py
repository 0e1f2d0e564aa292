from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from generation.corpora.formats.kinds import CorpusKind
from generation.limits import megabytes
from itembank.languages import LANGUAGES
from tutor.desk.forms.widgets import file_input


class CorpusForm(forms.Form):
    kind = forms.TypedChoiceField(
        label="What it holds",
        coerce=CorpusKind,
        choices=[
            (CorpusKind.REFERENCE.value, "Well-formed English (text, CoNLL-U)"),
            (CorpusKind.ERRORS.value, "Learners’ errors (M2, BEA JSON, c/i tokens, table)"),
            (CorpusKind.DRAFTS.value, "Drafts of essays (zip, table)"),
        ],
    )
    file = forms.FileField(
        help_text=f"Up to {megabytes(settings.LIMITS.file_bytes)}; it may be gzipped.",
        widget=file_input(),
    )
    language = forms.ChoiceField(
        label="The writers’ first language",
        help_text="For errors and drafts, if the file does not say.",
        choices=[("", "Mixed or unknown"), *LANGUAGES[:-1]],
        required=False,
    )

    def clean_file(self) -> UploadedFile[bytes]:
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > settings.LIMITS.file_bytes:
            raise forms.ValidationError(
                f"The file is too large: the limit is {megabytes(settings.LIMITS.file_bytes)}. "
                "The command “clozewise corpus add” has no limit."
            )
        return file
