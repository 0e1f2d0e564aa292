"""Sign-in cards. A card opens an account, so only the class that made it may see one."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from tutor.accounts.access import SignedInRequest, teachers_only
from tutor.accounts.addresses import is_loopback, public_url, qr_picture
from tutor.accounts.models import User
from tutor.classes.cards import card_password, card_path, replace_card
from tutor.classes.members import members_of
from tutor.desk.lookups import home_enrolment_of, own_classroom
from tutor.desk.views.learners import back_to_learner
from tutor.desk.views.paging import page_of

_A_PAGE = 50  # five sheets of paper


@teachers_only
def cards(
    request: SignedInRequest, classroom_id: int, learner_id: int | None = None
) -> HttpResponse:
    classroom = own_classroom(request, classroom_id)
    members = members_of(classroom)
    if learner_id is not None:
        home_enrolment_of(classroom, learner_id)
        members = [each for each in members if each.id == learner_id]
    ours = [each for each in members if each.is_home]
    page = page_of(request, ours, _A_PAGE)
    accounts, site = User.objects.in_bulk([each.id for each in page]), public_url(request, "/")
    context = {
        "classroom": classroom,
        "page": page,
        "cards": [(each, card_password(accounts[each.id])) for each in page],
        "from_elsewhere": len(members) - len(ours),
        "site": site.partition("//")[2].rstrip("/"),
        "is_loopback": is_loopback(site),
    }
    return render(request, "desk/cards.html", context)


@teachers_only
def qr_code(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    enrolment = home_enrolment_of(own_classroom(request, classroom_id), learner_id)
    return qr_picture(public_url(request, card_path(enrolment.learner)))


@teachers_only
@require_POST
def replace(request: SignedInRequest, classroom_id: int, learner_id: int) -> HttpResponse:
    enrolment = home_enrolment_of(own_classroom(request, classroom_id), learner_id)
    replace_card(enrolment.learner)
    return back_to_learner(enrolment, "card")
