from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from tutor.accounts.models import User, fold
from tutor.accounts.throttle import ThrottledRequest

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

USERNAME_DOOR = "username"


def password_field(
    autocomplete: str, help_text: StrOrPromise = "", min_length: int = 1
) -> forms.CharField:
    return forms.CharField(
        label=_("Password"),
        strip=False,
        min_length=min_length,
        max_length=200,
        help_text=help_text,
        widget=forms.PasswordInput({"autocomplete": autocomplete}),
    )


class NewUsernameField(forms.CharField):
    def __init__(self, help_text: StrOrPromise) -> None:
        widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
        super().__init__(label=_("Username"), max_length=60, help_text=help_text, widget=widget)

    def clean(self, value: object) -> str:
        username = fold(super().clean(value))
        if User.objects.filter(username=username).exists():
            raise forms.ValidationError(_("That username is taken."))
        return username


class SignInForm(AuthenticationForm):
    request: ThrottledRequest
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match."
    }

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)  # type: ignore[arg-type]
        del self.fields["username"].widget.attrs["autofocus"]  # the learners' form comes first

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            self.user_cache = self.request.throttle.password(
                USERNAME_DOOR, fold(data["username"]), lambda: authenticate(self.request, **data)
            )
            if self.user_cache is None:
                raise self.get_invalid_login_error()
        return data


class NewTeacherForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=60)
    username = NewUsernameField("You will sign in with this.")
    password = password_field("new-password", "At least 8 characters.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password
