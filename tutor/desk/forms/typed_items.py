"""Write or edit a typed item."""

from itertools import zip_longest

from django import forms

from generation.documents.lines import tidy
from itembank.content import GAP, Content, Typing
from itembank.explanations import notes_on
from itembank.marking import LONGEST_KEY, MOST_BLANKS, is_wrong, mistake_named, name_of
from itembank.models import Item
from itembank.revisions import typed_content
from itembank.typed_answers import LONGEST_ANSWER, Keys, Mistake
from tutor.desk.forms.brackets import read_brackets, write_brackets
from tutor.desk.forms.items import LONGEST_NOTE, TextsField
from tutor.desk.forms.steps import SeenForm

_MOST_EXPLAINED = 100
_SPARE_ROWS = 3


class TypedItemForm(forms.Form):
    task = forms.CharField(
        label="Instruction",
        required=False,
        max_length=200,
        help_text="Optional, as in “Put the verb in the present.”",
    )
    prompt = forms.CharField(
        required=False, max_length=1_000, help_text="Optional. What to start from, as in “parler”."
    )
    stem = forms.CharField(
        label="Text with its answers",
        max_length=10_000,
        help_text="Put each answer in [brackets], and part others that are right too with a bar: "
        "nous parl[ons], a [grey|gray] cat. For a plain bracket or bar, write \\[ \\] or \\|.",
        widget=forms.Textarea({"rows": 2, "autofocus": True, "dir": "auto"}),
    )
    letters = forms.CharField(
        label="Special letters",
        required=False,
        max_length=80,
        help_text="Each gets a button. Others are added if these would give the answer away.",
    )
    match_case = forms.BooleanField(
        label="Capitals and a final full stop must be right", required=False
    )
    blank = TextsField(2, _MOST_EXPLAINED)
    wrong = TextsField(LONGEST_ANSWER, _MOST_EXPLAINED)
    feedback = TextsField(LONGEST_NOTE, _MOST_EXPLAINED)
    explanation = forms.CharField(
        required=False,
        max_length=LONGEST_NOTE,
        help_text="Optional. Learners read it after they answer.",
    )

    @property
    def wrong_boxes(self) -> list[tuple[str, ...]]:
        columns = (self[name].value() or () for name in ("blank", "wrong", "feedback"))
        filled = [row for row in zip_longest(*columns, fillvalue="") if any(row[1:])]
        return [*filled, *[("1", "", "")] * min(_SPARE_ROWS, _MOST_EXPLAINED - len(filled))]

    def clean_stem(self) -> tuple[str, Keys]:
        texts, keys = read_brackets(tidy(self.cleaned_data["stem"]))
        if GAP.join(texts).split(GAP) != texts or not keys:
            raise forms.ValidationError("Make each blank by putting its answer in [brackets].")
        if len(keys) > MOST_BLANKS:
            raise forms.ValidationError(f"An item can have at most {MOST_BLANKS} blanks.")
        if not all(0 < len(key) <= LONGEST_KEY for accepted in keys for key in accepted):
            raise forms.ValidationError(f"Each answer needs from 1 to {LONGEST_KEY} characters.")
        return GAP.join(texts), keys

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        task, prompt, letters = (tidy(data[name]) for name in ("task", "prompt", "letters"))
        typing = Typing(task, prompt, letters, data["match_case"])
        stem, keys = data["stem"]
        if not typing.prompt and not typing.task and not stem.replace(GAP, "").strip():
            raise forms.ValidationError("Give a prompt or some text, to say what is asked.")
        data["content"] = content = typed_content(stem, keys, typing)
        data["notes"] = notes = {"": tidy(data["explanation"])}
        rows = zip_longest(data["blank"], data["wrong"], data["feedback"], fillvalue="")
        for blank, wrong, why in rows:
            if wrong or why:
                if (name := _name(content, blank, wrong, why)) in notes:
                    raise forms.ValidationError(f"“{wrong}” is explained twice.")
                notes[name] = why


class TypedEditForm(SeenForm, TypedItemForm):
    @staticmethod
    def initial_for(item: Item) -> dict[str, object]:
        content = item.version.question
        notes = {name: note.text for name, note in notes_on(item).items()}
        names = sorted(name for name in notes if name and is_wrong(name, content))
        mistakes = [mistake_named(name, content) for name in names]
        return {
            "version": item.current_id,
            "was": item.status,
            **vars(content.typing),
            "stem": write_brackets(content),
            "blank": [str(each.blank + 1) for each in mistakes],
            "wrong": [each.typed for each in mistakes],
            "feedback": [notes[name] for name in names],
            "explanation": notes.get("", ""),
        }


def _name(content: Content, blank: str, wrong: str, why: str) -> str:
    if not (wrong and why):
        raise forms.ValidationError("Give each wrong answer together with why it is wrong.")
    if not blank.isdecimal() or not 1 <= int(blank) <= len(content.keys):
        raise forms.ValidationError(f"For “{wrong}”, give a blank from 1 to {len(content.keys)}.")
    name = name_of(content, Mistake(int(blank) - 1, wrong))
    if not is_wrong(name, content):
        raise forms.ValidationError(f"“{wrong}” cannot be both right and wrong.")
    return name
