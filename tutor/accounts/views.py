from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tutor.accounts.forms import USERNAME_DOOR, NewTeacherForm, SignInForm
from tutor.accounts.invitations import accept_invitation, has_administrator, open_invitations
from tutor.accounts.models import User
from tutor.accounts.throttle import ThrottledRequest, throttled

sign_in = throttled(LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm))


@login_not_required
@throttled
def home(request: ThrottledRequest) -> HttpResponse:
    if isinstance(request.user, User):
        if not request.user.is_learner:  # such as one who came by an invitation, and not the form
            request.throttle.device.remember(USERNAME_DOOR, request.user.username)
        if request.user.is_researcher:
            return redirect("research:home")
        return redirect("desk:home" if request.user.is_teacher else "practice:home")
    return render(request, "accounts/welcome.html", {"is_set_up": has_administrator()})


@login_not_required
@throttled
def invitation(request: ThrottledRequest, token: str) -> HttpResponse:
    found = request.throttle.secret("invitation", token, open_invitations(token).first)
    form = NewTeacherForm(request.POST or None)
    if found and not form.is_valid():
        return render(request, "accounts/invitation.html", {"form": form, "invitation": found})
    if found and (user := accept_invitation(token, **form.cleaned_data)):
        login(request, user)
        return redirect("home")
    return render(request, "accounts/invitation_used.html", status=410)
