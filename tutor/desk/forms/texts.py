from pathlib import PurePath
from textwrap import shorten

from django import forms
from django.conf import settings

from generation.documents.lines import join_lines, tidy
from generation.documents.reading import SUFFIXES, read_file, read_pasted
from generation.language.word_lists import split_words
from generation.limits import megabytes
from itembank.files.decoding import ENCODINGS
from jobs.errors import ReadableError
from tutor.desk.forms.widgets import file_input, limit_size

TAPPED = "tapped"

_MOST_LISTED = 500


class TextForm(forms.Form):
    """A pasted text or a file. Either way, the cleaned `text` is plain lines."""

    text = forms.CharField(
        label="Paste a text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 12} | limit_size(settings.LIMITS.text_bytes)),
    )
    file = forms.FileField(
        label="Or upload a file",
        required=False,
        allow_empty_file=True,
        help_text=f"txt, md, html, docx or pdf, up to {megabytes(settings.LIMITS.file_bytes)}.",
        widget=file_input(SUFFIXES),
    )
    title = forms.CharField(
        required=False,
        max_length=200,
        help_text="Optional. Learners see it on assignments and reading questions.",
    )
    practise = forms.MultipleChoiceField(
        label="What should the items practise?",
        choices=[
            ("preposition", "Prepositions"),
            ("vocabulary", "Vocabulary at the class’s level"),
            ("reading", "Reading: questions about the text"),
            (TAPPED, "Words that I tap in the text"),  # a button, which overrides the boxes
        ],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    words = forms.CharField(
        label="Or list the words",
        required=False,
        max_length=20_000,
        help_text="Optional. Only gaps for these are made, in whatever form the text has them.",
        widget=forms.Textarea({"rows": 4}),
    )
    encoding = forms.ChoiceField(
        label="The file's encoding",
        choices=ENCODINGS,
        required=False,
        help_text="Change this if letters look wrong in the preview, and choose the file again.",
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if data["file"] and data["text"].strip() and "preview" not in self.data:
            raise forms.ValidationError(
                "There is both a pasted text and a file. Send the text as it is, or clear the "
                "box and choose the file again."
            )
        try:
            if file := data["file"]:
                lines = read_file(file.name, file, settings.LIMITS, data["encoding"])
                title = PurePath(file.name).stem
            else:
                lines = read_pasted(data["text"], settings.LIMITS)
                title = next(line.text for line in lines if line.text)[:200]
        except ReadableError as error:
            self.add_error("file" if data["file"] else "text", str(error))
            return
        data["text"] = join_lines(lines)
        data["listed"] = split_words(data["words"])
        if data["words"] and not 0 < len(data["listed"]) <= _MOST_LISTED:
            self.add_error("words", f"List from 1 to {_MOST_LISTED} words.")
        elif data["listed"] and TAPPED in data["practise"]:
            self.add_error("words", "Tap the words or list them, not both.")
        elif not (data["practise"] or data["listed"] or "preview" in self.data):
            self.add_error("practise", "Tick at least one kind of item.")
        data["title"] = tidy(data["title"]) or shorten(title, 60, placeholder="…")
