from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from generation.downloads import start_download, unfinished_download
from tutor.accounts.access import SignedInRequest, administrators_only, teachers_only
from tutor.accounts.invitations import LIFETIME, invite_teacher
from tutor.desk.addresses import public_url


@teachers_only
def home(request: SignedInRequest) -> HttpResponse:
    classrooms = request.user.classes_taught.annotate(size=Count("enrolments")).order_by("name")
    context = {"classrooms": classrooms, "download": unfinished_download()}
    return render(request, "desk/home.html", context)


@teachers_only
def download(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        start_download()
        return redirect("desk:home")
    return render(request, "desk/_download.html", {"download": unfinished_download()})


@administrators_only
@require_POST
def invite(request: SignedInRequest) -> HttpResponse:
    context = {"link": public_url(request, invite_teacher()), "days": LIFETIME.days}
    return render(request, "desk/invite.html", context)
