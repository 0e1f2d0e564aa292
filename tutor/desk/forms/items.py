"""Write or edit an item. Each option has a box of its own, since it may hold a comma."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from django import forms

from generation.documents.lines import tidy
from itembank.content import DISTRACTORS, GAP, LONGEST_OPTION, Excerpt, Role
from itembank.explanations import notes_on
from itembank.models import Item
from itembank.quoting import QuotationError
from tutor.desk.forms.steps import SeenForm

_MOST_OPTIONS, LONGEST_NOTE = 26, 10_000
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")
_UNDERSCORES = re.compile("_{2,}")


class TextsField(forms.Field):
    """Several boxes with one name."""

    widget = forms.MultipleHiddenInput

    def __init__(self, longest: int, most: int = _MOST_OPTIONS) -> None:
        super().__init__(required=False)
        self._longest, self._most = longest, most

    def to_python(self, value: Any) -> list[str]:
        texts = [tidy(text) for text in value or ()]
        if len(texts) > self._most + 1 or any(len(text) > self._longest for text in texts):
            raise forms.ValidationError(
                f"Give at most {self._most} options, of up to {self._longest:,} characters."
            )
        return texts


class ItemForm(forms.Form):
    """With `find_evidence`, it is for a question on a passage."""

    stem = forms.CharField(
        label="Sentence or question",
        max_length=10_000,
        help_text=f"Mark the gap with {GAP}, or put the right answer in [brackets].",
        widget=forms.Textarea({"rows": 2, "autofocus": True}),
    )
    accepted = TextsField(LONGEST_OPTION)
    wrong = TextsField(LONGEST_OPTION)
    feedback = TextsField(LONGEST_NOTE)
    explanation = forms.CharField(
        required=False,
        max_length=LONGEST_NOTE,
        help_text="Optional. Learners read it after they answer.",
    )

    def __init__(
        self, *args: Any, find_evidence: Callable[[str], Excerpt] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._find_evidence = find_evidence
        if find_evidence:
            self.fields["stem"].label, self.fields["stem"].help_text = "Question", ""
            self.fields["evidence"] = forms.CharField(
                required=False,  # an imported question may have none, and keep it so
                max_length=10_000,
                help_text="Copy the words of the passage that give the answer. Learners see them "
                "highlighted after they answer.",
                widget=forms.Textarea({"rows": 2}),
            )

    def clean_evidence(self) -> Excerpt:
        assert self._find_evidence
        try:
            return self._find_evidence(tidy(self.cleaned_data["evidence"]))
        except QuotationError as error:
            raise forms.ValidationError(str(error)) from error

    @property
    def accepted_boxes(self) -> list[str]:
        return [*filter(None, self["accepted"].value() or ()), ""]

    @property
    def wrong_boxes(self) -> list[tuple[str, str]]:
        rows = zip_longest(
            self["wrong"].value() or (), self["feedback"].value() or (), fillvalue=""
        )
        filled = [row for row in rows if any(row)]
        return filled + [("", "")] * max(1, DISTRACTORS - len(filled))

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        stem, accepted = _with_gap(tidy(data["stem"]), [*filter(None, data["accepted"])])
        rows = [row for row in zip_longest(data["wrong"], data["feedback"], fillvalue="") if row[0]]
        wrong = [text for text, _ in rows]
        self._check(stem, accepted, wrong)
        data |= {"stem": stem, "accepted": accepted, "wrong": wrong}
        data["notes"] = {"": tidy(data["explanation"]), **dict(rows)}

    def _check(self, stem: str, accepted: list[str], wrong: list[str]) -> None:
        if stem.count(GAP) > 1 and stem != self.initial.get("stem"):
            raise forms.ValidationError(f"The sentence can have only one gap, written {GAP}.")
        if not accepted:
            raise forms.ValidationError("Give the right answer.")
        # Capitals may be what a question is about, but hardly what a gap is.
        same = str.casefold if GAP in stem and not self._had(accepted + wrong) else str
        if both := [text for text in wrong if same(text) in map(same, accepted)]:
            raise forms.ValidationError(f"“{both[0]}” cannot be both right and wrong.")
        if len({*map(same, accepted + wrong)}) < len(accepted + wrong):
            raise forms.ValidationError("An option is listed twice.")
        if not wrong and (self.initial or GAP not in stem or self._find_evidence):
            raise forms.ValidationError("Give at least one wrong option.")

    def _had(self, texts: list[str]) -> bool:
        return {*texts} <= {*self.initial.get("accepted", ()), *self.initial.get("wrong", ())}


class EditForm(SeenForm, ItemForm):
    @staticmethod
    def initial_for(item: Item) -> dict[str, object]:
        content = item.version.content
        notes = {wrong: note.text for wrong, note in notes_on(item).items()}
        wrong = content.texts(Role.DISTRACTOR) + content.texts(Role.SPARE)
        return {
            "version": item.current_id,
            "was": item.status,
            "stem": content.stem,
            "accepted": content.texts(Role.ACCEPTED),
            "wrong": wrong,
            "feedback": [notes.get(text, "") for text in wrong],
            "explanation": notes.get("", ""),
            "evidence": content.excerpt and content.excerpt.evidence,
        }


def _with_gap(stem: str, accepted: list[str]) -> tuple[str, list[str]]:
    """For "It depends [on] you" or "It depends __ you", the stem with a gap, and its answers."""
    bracketed = [tidy(text) for text in _BRACKETED.findall(stem)]
    is_key = len(bracketed) == 1 and all(bracketed) and accepted[:1] in ([], bracketed)
    if is_key and not _UNDERSCORES.search(stem):
        stem, accepted = _BRACKETED.sub(GAP, stem), accepted or bracketed
    return _UNDERSCORES.sub(GAP, stem), accepted
