"""Teachers and researchers: the administrator invites them, and nobody signs up as one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tutor.accounts import invitations
from tutor.accounts.access import SignedInRequest, administrators_only
from tutor.accounts.addresses import public_url
from tutor.accounts.models import User
from tutor.desk.forms.staff import InvitationForm


@administrators_only
def invite(request: SignedInRequest) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        form, link = InvitationForm(), public_url(request, invitations.invite(**form.cleaned_data))
    context = {
        "form": form,
        "link": link,
        "days": invitations.LIFETIME.days,
        "waiting": invitations.waiting_invitations().order_by("-pk"),
        "staff": User.objects.exclude(role=User.Role.LEARNER).order_by("name"),
    }
    return render(request, "desk/invite.html", context)


@administrators_only
@require_POST
def revoke(request: SignedInRequest, invitation_id: int) -> HttpResponse:
    invitations.revoke_invitation(invitation_id)
    return redirect("desk:invite")
