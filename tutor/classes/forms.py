from django import forms

from tutor.accounts.forms import password_field
from tutor.accounts.languages import LANGUAGES


class ReturnForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=60, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = password_field("current-password")


class JoinForm(ReturnForm):
    password = password_field("new-password", "At least 6 characters. Remember it!", min_length=6)
    first_language = forms.ChoiceField(
        label="Your first language", choices=[("", "Choose…"), *LANGUAGES]
    )
