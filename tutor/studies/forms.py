from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from itembank.content import Option
from itembank.languages import LANGUAGES
from tutor.accounts.forms import NewUsernameField, password_field
from tutor.studies.design.rating import GRADE_BANDS, Judgement, Verdict
from tutor.studies.models import Rating


class ConsentForm(forms.Form):
    consents = forms.BooleanField(label=_("I have read this, and I agree to take part"))


class LanguageConsentForm(ConsentForm):
    first_language = forms.ChoiceField(
        label=_("Your first language"), choices=[("", _("Choose…")), *LANGUAGES]
    )

    field_order = ["first_language"]


class NewcomerForm(LanguageConsentForm):
    username = NewUsernameField(_("You will sign in with this. The researcher does not see it."))
    password = password_field(
        "new-password", _("At least 6 characters. Remember it!"), min_length=6
    )

    field_order = ["username", "password", "first_language"]


class GuardianForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=100,
        help_text=_("It is kept as a record. The researcher does not see it."),
    )
    consents = forms.BooleanField(label=_("I am their parent or guardian, and I agree"))


class RatingForm(forms.Form):
    """Its fields are named by an option's place on the page, which gives nothing away."""

    grade = forms.TypedChoiceField(
        label="Whom does this item suit?",
        choices=GRADE_BANDS.items(),
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, options: Sequence[Option], earlier: Rating | None, data: Any) -> None:
        super().__init__(data, initial=_as_entered(earlier) if earlier else {})
        self.options = options
        verdicts = [(each.value, each.capitalize()) for each in Verdict]
        for place, option in enumerate(options):
            self.fields[f"verdict_{place}"] = forms.ChoiceField(
                label=option.text, choices=verdicts, widget=forms.RadioSelect
            )
            self.fields[f"close_{place}"] = forms.BooleanField(
                label="Close in meaning to what fits", required=False
            )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"verdict_{n}"], self[f"close_{n}"]) for n in range(len(self.options))]

    @property
    def judgements(self) -> list[Judgement]:
        return [
            Judgement(
                option.id, verdict.data, None if verdict.data == Verdict.RIGHT else close.data
            )
            for option, (verdict, close) in zip(self.options, self.rows, strict=True)
        ]


def _as_entered(rating: Rating) -> dict[str, object]:
    entered: dict[str, object] = {"grade": rating.grade}
    for place, (_option, verdict, is_close) in enumerate(rating.judgements):
        entered |= {f"verdict_{place}": verdict, f"close_{place}": is_close}
    return entered
