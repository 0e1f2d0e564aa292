"""What the set-up of every kind of study has in common."""

import secrets
from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms

from tutor.accounts.models import User
from tutor.research.forms.items import ItemsForm
from tutor.studies.design.materials import Material, Place, TooFewItemsError
from tutor.studies.models import Study
from tutor.studies.stock import rated_materials

_CONSENT = """\
This study is about how people learn English. Taking part is your choice.

We record your answers, when you give them and how long they take, your first language, and how \
many similar questions you answer elsewhere in Clozewise. The researcher sees these under a code, \
and never sees your name. They may be published in that form.

You can leave at any time from the study’s page, without giving a reason. Your answers are then \
left out of all later results.

If you have a question, ask: """


class StudyForm(ItemsForm):
    """Once it is valid, `study` and `places` are ready to be stored."""

    kind: ClassVar[Study.Kind]
    summary: ClassVar[str]

    title = forms.CharField(max_length=100, help_text="Participants see it.")
    consent = forms.CharField(
        label="Consent text",
        max_length=20_000,
        widget=forms.Textarea({"rows": 12, "dir": "auto"}),
        help_text="A start, to adapt to what your ethics board requires. It cannot change later.",
    )
    needs_guardian = forms.BooleanField(label="A guardian must consent too", required=False)
    seed = forms.IntegerField(
        label="Random seed",
        min_value=0,
        max_value=2**31 - 1,
        initial=lambda: secrets.randbelow(1_000_000),
        help_text="The same seed and items give the same study.",
    )

    def __init__(self, researcher: User, data: Any = None) -> None:
        super().__init__(researcher, data)
        self.initial["consent"] = _CONSENT + researcher.name

    @property
    def sections(self) -> dict[str, list[forms.BoundField]]:
        about = [self[name] for name in ("title", "consent", "needs_guardian")]
        items = [self[name] for name in ItemsForm.base_fields]
        design = [field for field in self if field not in (*about, *items, self["seed"])]
        return {"Participants": about, "Items": items, "Design": [*design, self["seed"]]}

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        stored = {f.name for f in Study._meta.fields} & self.cleaned_data.keys()
        self.study = Study(
            researcher=self.researcher,
            kind=self.kind,
            drawn_from=self.drawn_from,
            **{name: self.cleaned_data[name] for name in stored},
        )
        try:
            self.places = self.design(rated_materials(self.items, self.researcher))
        except TooFewItemsError as error:
            raise forms.ValidationError(str(error)) from error

    def design(self, materials: Sequence[Material]) -> list[Place]:
        raise NotImplementedError
