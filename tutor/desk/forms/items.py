import re

from django import forms

from generation.documents.lines import tidy
from itembank.content import GAP, Role
from itembank.explanations import explanation_of
from itembank.models import Item

_MOST_WRONG_OPTIONS = 8


class OptionsField(forms.CharField):
    def clean(self, value: object) -> list[str]:
        texts = [text for part in re.split("[,;，]", super().clean(value)) if (text := tidy(part))]
        if not texts:
            raise forms.ValidationError(self.error_messages["required"])
        if len({text.casefold() for text in texts}) < len(texts):
            raise forms.ValidationError("An option is listed twice.")
        return texts


class StatusForm(forms.Form):
    version = forms.IntegerField()
    status = forms.TypedChoiceField(
        choices=[(each, each) for each in ("approved", "rejected")], coerce=Item.Status
    )


class ItemForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    stem = forms.CharField(
        label="Sentence",
        max_length=2000,
        help_text=f"Mark the gap with {GAP}.",
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
    )
    accepted = OptionsField(
        label="Right answer",
        max_length=200,
        help_text="If others are right too, add them after commas. Learners see only the first.",
    )
    wrong = OptionsField(
        label="Wrong options",
        max_length=200,
        help_text="Separated by commas. Any after the third are spares, "
        "shown in place of another to learners whom they would tempt more.",
    )
    explanation = forms.CharField(
        required=False, max_length=500, help_text="Optional. Learners read it after they answer."
    )

    @staticmethod
    def initial_for(item: Item) -> dict[str, object]:
        content, explanation = item.version.content, explanation_of(item)
        return {
            "version": item.current_id,
            "stem": content.stem,
            "accepted": ", ".join(content.texts(Role.ACCEPTED)),
            "wrong": ", ".join(content.texts(Role.DISTRACTOR) + content.texts(Role.SPARE)),
            "explanation": explanation.text if explanation else "",
        }

    def clean_stem(self) -> str:
        stem, gaps = re.subn("_{2,}", GAP, tidy(self.cleaned_data["stem"]))
        if gaps != 1:
            raise forms.ValidationError(f"The sentence needs exactly one gap, written {GAP}.")
        return stem

    def clean_wrong(self) -> list[str]:
        wrong: list[str] = self.cleaned_data["wrong"]
        accepted = {text.casefold() for text in self.cleaned_data.get("accepted", [])}
        if both := [text for text in wrong if text.casefold() in accepted]:
            raise forms.ValidationError(f"“{both[0]}” cannot be both right and wrong.")
        if len(wrong) > _MOST_WRONG_OPTIONS:
            raise forms.ValidationError(f"Give at most {_MOST_WRONG_OPTIONS} wrong options.")
        return wrong
