"""Rosters, cards, and who is in a class."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from tests.cast import PASSWORD, make_classroom, make_fillers, make_learner, show, tap
from tests.pages import NEW_TEACHER, signed_in, url
from tutor.accounts.addresses import qr_picture
from tutor.accounts.models import Invitation, User
from tutor.classes.cards import card_password, card_path
from tutor.classes.members import enrol, members_of
from tutor.practice.models import Answer

HOME = reverse("practice:home")


def import_list(desk, classroom, text):
    preview = desk.post(url("import_learners", classroom), {"names": text})
    form = {"names": preview.context["copy"], "confirm": ""}
    return desk.post(url("import_learners", classroom), form, follow=True)


def labels(classroom):
    return [member.label for member in members_of(classroom)]


def sign_in(classroom, name, password):
    client = Client()
    client.post(
        reverse("classes:come_back", args=[classroom.code]), {"name": name, "password": password}
    )
    return signed_in(client)


def test_a_preview_stores_nothing(desk, classroom, learner):
    upload = SimpleUploadedFile("8b.csv", "Name;Language\nANA;es\nZoë;French".encode("cp1252"))

    page = desk.post(url("import_learners", classroom), {"file": upload}).text

    assert "1 to add. 1 is in the class already." in page
    assert "Zoë" in page
    assert labels(classroom) == ["Ana"]


def test_namesakes_are_both_kept_and_a_second_import_adds_nobody(desk, classroom):
    assert "3 learners added" in import_list(desk, classroom, "Wei\nBo\nWei").text
    assert "0 learners added" in import_list(desk, classroom, "wei\nWei\nBo").text
    assert labels(classroom) == ["Bo", "Wei (1)", "Wei (2)"]


def test_a_name_is_the_same_with_a_curled_apostrophe(desk, classroom):
    learner = make_learner(classroom, "Ann O’Neil")

    assert "0 learners added" in import_list(desk, classroom, "Ann O'Neil").text
    assert sign_in(classroom, "ann o'neil", PASSWORD) == learner


def test_ids_tell_a_new_namesake_from_a_changed_name(desk, classroom, learner):
    import_list(desk, classroom, "id,name\n1,Ana\n2,Bo")
    import_list(desk, classroom, "id,name\n3,Ana\n2.0,Bo Li")

    assert labels(classroom) == ["Ana (1)", "Ana (3)", "Bo"]
    assert learner.enrolments.get().school_id == "1"


def test_one_faulty_line_or_too_many_adds_nobody(desk, classroom, settings):
    settings.LIMITS = replace(settings.LIMITS, roster_learners=2)

    for names, cause in (("Ana\n12", "Line 2"), ("A\nB\nC", "limit is 2"), ("", "no names")):
        form = {"names": names, "confirm": ""}
        assert cause in desk.post(url("import_learners", classroom), form).text
    assert labels(classroom) == []


def test_the_largest_roster_is_imported_without_hashing_a_password(desk, classroom, settings):
    settings.PASSWORD_HASHERS = []

    import_list(desk, classroom, "\n".join(f"Pupil {n}" for n in range(5_000)))

    assert classroom.enrolments.count() == 5_000


def test_each_namesake_signs_in_with_the_password_on_their_card(desk, classroom):
    import_list(desk, classroom, "Wei\nWei")

    cards = desk.get(url("learner_cards", classroom)).context["cards"]

    assert len(cards) == 2
    for member, password in cards:
        assert sign_in(classroom, "wei", password.lower().replace("-", " ")).pk == member.id
    assert sign_in(classroom, "Wei", "-") is None


def test_a_scan_signs_in_only_when_it_is_confirmed(desk, classroom, client):
    import_list(desk, classroom, "Bo")
    bo = User.objects.get(name="Bo")

    assert "Continue as <bdi>Bo" in client.get(card_path(bo)).text
    assert signed_in(client) is None
    assert Client(enforce_csrf_checks=True).post(card_path(bo)).status_code == 403
    client.post(card_path(bo), {"first_language": "sv"})

    assert (signed_in(client), signed_in(client).first_language) == (bo, "sv")


def test_a_card_opens_no_other_account(learner, classroom, teacher, client):
    other = make_learner(classroom, "Bo")

    for id_ in (other.pk, 10**20):
        path = reverse("classes:card", args=[id_, card_password(learner)])
        assert client.post(path).status_code == 410
    assert client.post(card_path(teacher)).status_code == 410


def test_a_new_card_ends_the_old_one_and_its_sign_ins(desk, phone, learner, classroom, client):
    desk.post(url("replace_learner_card", classroom, learner))

    assert client.post(card_path(learner)).status_code == 410
    assert sign_in(classroom, "Ana", card_password(learner)) is None
    assert phone.get(HOME).status_code == 302
    learner.refresh_from_db()
    picture = desk.get(url("learner_qr_code", classroom, learner)).content
    assert picture == qr_picture(f"http://testserver{card_path(learner)}").content
    assert client.post(card_path(learner), follow=True).request["PATH_INFO"] == HOME


def test_a_teacher_resets_a_password_and_corrects_a_name(desk, learner, classroom):
    reset = url("reset_learner", classroom, learner)

    assert "at least 6" in desk.post(reset, {"password": "abc"}).text
    desk.post(reset, {"password": "new one"})
    desk.post(url("rename_learner", classroom, learner), {"name": "Anna"})

    assert sign_in(classroom, "Anna", PASSWORD) is None
    assert sign_in(classroom, "Anna", "new one") == learner


def test_an_account_made_elsewhere_cannot_be_taken_over(learner, outsider, client_of):
    first, second, other = make_classroom(outsider), make_classroom(outsider), client_of(outsider)
    enrol(first, learner)
    other.post(url("move_learner", first, learner), {"classroom": second.pk})
    other.post(url("remove_learner", second, learner))
    import_list(other, second, "Ana")

    for name in ("reset_learner", "rename_learner", "replace_learner_card"):
        form = {"password": "mine now", "name": "X"}
        assert other.post(url(name, second, learner), form).status_code == 403
    for name in ("learner_card", "learner_qr_code"):
        assert other.get(url(name, second, learner)).status_code == 403
    assert card_password(learner) not in other.get(url("learner_cards", second)).text


def test_a_closed_code_admits_nobody_new_but_still_signs_in(desk, learner, classroom, client_of):
    join = reverse("classes:join", args=[classroom.code])
    form = {"name": "Bo", "password": PASSWORD, "first_language": "sv"}
    stranger = client_of(make_learner(make_classroom(classroom.teachers.get()), "Cy"))

    desk.post(url("close_class", classroom))
    assert "closed to new learners" in Client().post(join, form, follow=True).text
    stranger.post(join)
    assert labels(classroom) == ["Ana"]
    assert sign_in(classroom, "Ana", PASSWORD) == learner

    desk.post(url("open_class", classroom))
    Client().post(join, form)
    assert labels(classroom) == ["Ana", "Bo"]


def test_a_new_code_ends_the_old_one_but_no_card(desk, learner, classroom, client):
    desk.post(url("renew_class", classroom))

    assert client.get(reverse("classes:join", args=[classroom.code])).status_code == 404
    assert client.post(card_path(learner)).url == HOME


def test_a_removed_learner_keeps_their_answers_and_can_come_back(desk, phone, learner, classroom):
    make_fillers(classroom.own_bank, 4)
    tap(show(learner, classroom), rightly=False)
    on_screen = show(learner, classroom)

    desk.post(url("remove_learner", classroom, learner))

    last = phone.post(reverse("practice:answer", args=[on_screen.pk]), {"choice": "unknown"})
    assert "question" not in last.context
    assert phone.get(reverse("practice:class", args=[classroom.pk])).status_code == 404
    assert sign_in(classroom, "Ana", PASSWORD) is None
    assert desk.get(url("learner", classroom, learner)).context["rates"]["answers"].total == 2

    desk.post(url("take_back_learner", classroom, learner))
    assert sign_in(classroom, "Ana", PASSWORD) == learner
    assert learner.enrolments.get().is_home
    assert not classroom.departures.exists()


def test_a_moved_learner_takes_their_account_along(desk, teacher, outsider, learner, classroom):
    make_fillers(classroom.own_bank, 2)
    tap(show(learner, classroom), rightly=True)
    move, new = url("move_learner", classroom, learner), make_classroom(teacher)

    assert "valid choice" in desk.post(move, {"classroom": make_classroom(outsider).pk}).text
    desk.post(move, {"classroom": new.pk})

    assert sign_in(new, "Ana", card_password(learner)) == learner
    assert Answer.objects.get().showing.session.classroom == classroom
    desk.post(url("take_back_learner", classroom, learner))
    assert dict(learner.enrolments.values_list("classroom", "is_home")) == {
        new.pk: True,
        classroom.pk: False,
    }


def test_a_co_teacher_can_take_over_but_the_last_cannot_leave(
    desk, teacher, outsider, learner, classroom, client_of
):
    other, add = client_of(outsider), url("add_teacher", classroom)

    assert "No teacher has that" in desk.post(add, {"username": learner.username}).text
    desk.post(add, {"username": "Outsider"})
    assert other.get(url("results", classroom)).status_code == 200
    desk.post(url("remove_teacher", classroom, teacher))

    classroom.own_bank.refresh_from_db()
    assert classroom.own_bank.owner == outsider
    assert desk.get(url("results", classroom)).status_code == 404
    assert other.post(url("remove_teacher", classroom, outsider)).status_code == 400


def test_an_archived_class_is_closed_to_learners_until_restored(desk, phone, learner, classroom):
    practice = reverse("practice:class", args=[classroom.pk])

    desk.post(url("archive_class", classroom))
    assert classroom.name not in phone.get(HOME).text
    assert phone.get(reverse("practice:starter")).status_code == 200
    assert phone.get(practice).status_code == 404
    assert Client().post(card_path(learner)).status_code == 410
    assert desk.get(url("home")).context["archived"] == [classroom]
    assert "This class is archived" in desk.get(url("results", classroom)).text

    desk.post(url("restore_class", classroom))
    assert phone.get(practice).status_code == 200


def test_a_researcher_is_invited_and_opens_no_class(desk, classroom, client):
    link = desk.post(url("invite"), {"role": "researcher"}).context["link"]

    page = client.post(link, NEW_TEACHER | {"role": "teacher"}, follow=True)

    assert "Set up a study" in page.text
    assert client.get(url("results", classroom)).status_code == 403


def test_an_invitation_is_listed_until_it_is_revoked(desk, client):
    link = desk.post(url("invite"), {"role": "teacher", "invitee": "Mr Okafor"}).context["link"]
    assert "Mr Okafor" in desk.get(url("invite")).text

    page = desk.post(url("revoke_invitation", Invitation.objects.get()), follow=True)

    assert "Mr Okafor" not in page.text
    assert client.post(link, NEW_TEACHER).status_code == 410


@pytest.mark.parametrize("role", ["learner", "administrator", ""])
def test_only_teachers_and_researchers_are_invited(role, desk):
    desk.post(url("invite"), {"role": role})

    assert not Invitation.objects.exists()
