import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from tests.cast import PASSWORD, make_classroom, make_learner
from tests.pages import NEW_TEACHER, signed_in
from tutor.accounts.invitations import invite_administrator
from tutor.accounts.models import User
from tutor.classes.classrooms import main_language


@pytest.mark.django_db
def test_the_first_link_makes_one_administrator(client):
    earlier, link = invite_administrator(), invite_administrator()

    assert client.post(earlier, NEW_TEACHER).status_code == 410
    assert "too common" in client.post(link, NEW_TEACHER | {"password": "password"}).text
    client.post(link, NEW_TEACHER)
    assert client.post(link, NEW_TEACHER | {"username": "again"}).status_code == 410

    assert list(User.objects.values_list("role", "is_administrator")) == [("teacher", True)]
    assert invite_administrator() is None


def test_an_invited_teacher_is_no_administrator(desk, client):
    link = desk.post(reverse("desk:invite"), {"role": "teacher"}).context["link"]

    client.post(link, NEW_TEACHER)

    assert (signed_in(client).is_teacher, signed_in(client).is_administrator) == (True, False)


def test_a_teacher_signs_in_whatever_the_case_of_the_username(teacher, client):
    client.post(reverse("accounts:sign_in"), {"username": "Teacher ", "password": PASSWORD})

    assert signed_in(client) == teacher


def test_a_learner_joins_with_a_code_typed_loosely_and_comes_back_by_name(classroom, client):
    typed = f" {classroom.code[:3]}-{classroom.code[3:]} ".lower()
    join = client.get(reverse("classes:enter_code"), {"code": typed}).url
    client.post(join, {"name": "Émile", "password": "secret", "first_language": "fr"})
    learner = signed_in(client)
    client.post(reverse("accounts:sign_out"))
    come_back = reverse("classes:come_back", args=[classroom.code])

    assert "do not match" in client.post(come_back, {"name": "Émile", "password": "guess"}).text
    client.post(come_back, {"name": " émile", "password": "secret"})

    assert signed_in(client) == learner
    assert (learner.first_language, learner.enrolments.get().classroom) == ("fr", classroom)


def test_a_wrong_code_says_so(db, client):
    assert "No class has that code" in client.get(reverse("classes:enter_code"), {"code": "X"}).text


def test_a_name_can_be_used_once_in_each_class(learner, classroom, teacher, client):
    form = {"name": "ANA", "password": "secret", "first_language": "pt"}

    refusal = client.post(reverse("classes:join", args=[classroom.code]), form)
    client.post(reverse("classes:join", args=[make_classroom(teacher).code]), form)

    assert "Somebody in this class has that name" in refusal.text
    assert signed_in(client).first_language == "pt"


def test_a_signed_in_learner_joins_a_second_class_as_themselves(phone, learner, teacher):
    phone.post(reverse("classes:join", args=[make_classroom(teacher).code]))

    assert sorted(learner.enrolments.values_list("is_home", flat=True)) == [False, True]


def test_options_suit_the_language_of_most_learners_unless_the_teacher_names_one(classroom):
    make_learner(classroom, "A", "es")
    make_learner(classroom, "B", "zh")
    assert main_language(classroom) == ""
    make_learner(classroom, "C", "zh")
    assert main_language(classroom) == "zh"
    classroom.first_language = "tr"
    assert main_language(classroom) == "tr"


def test_a_session_ends_when_it_expires_or_the_password_changes(learner, client_of):
    expired, changed = client_of(learner), client_of(learner)
    assert expired.get(reverse("practice:home")).status_code == 200

    Session.objects.filter(pk=expired.session.session_key).update(expire_date=timezone.now())
    assert expired.get(reverse("practice:home")).status_code == 302
    learner.set_password("another")
    learner.save()
    assert changed.get(reverse("practice:home")).status_code == 302
