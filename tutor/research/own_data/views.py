from django import forms
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy

from tutor.accounts.access import SignedInRequest, learners_only
from tutor.research.own_data.erasing import erase_learner
from tutor.research.own_data.gathering import all_about, classes_with_data


class ConfirmationForm(forms.Form):
    is_sure = forms.BooleanField(label=gettext_lazy("I understand that I cannot undo this."))


@learners_only
def page(request: SignedInRequest) -> HttpResponse:
    context = {
        "classrooms": classes_with_data(request.user),
        "participations": request.user.participations.select_related("study").order_by("pk"),
    }
    return render(request, "own_data/page.html", context)


@learners_only
def download(request: SignedInRequest) -> HttpResponse:
    return JsonResponse(
        all_about(request.user),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, "clozewise.json")},
    )


@learners_only
def delete(request: SignedInRequest) -> HttpResponse:
    form = ConfirmationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "own_data/delete.html", {"form": form})
    erase_learner(request.user)
    logout(request)
    return redirect("own_data:deleted")


@login_not_required
def deleted(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    return render(request, "own_data/deleted.html")
