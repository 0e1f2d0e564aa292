from django import forms
from django.utils.translation import gettext_lazy as _

from itembank.languages import LANGUAGES
from tutor.accounts.forms import password_field


def _language_field(*, required: bool) -> forms.ChoiceField:
    choices = [("", _("Choose…")), *LANGUAGES]
    return forms.ChoiceField(label=_("Your first language"), choices=choices, required=required)


class ReturnForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=60, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = password_field("current-password")


class JoinForm(ReturnForm):
    password = password_field(
        "new-password", _("At least 6 characters. Remember it!"), min_length=6
    )
    first_language = _language_field(required=True)


class CardForm(forms.Form):
    """A roster may not have said which language the learner speaks."""

    first_language = _language_field(required=False)
