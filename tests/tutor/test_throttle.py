from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.cast import MONDAY, PASSWORD, make_classroom
from tutor.accounts import throttle
from tutor.accounts.allowances import Rate, seconds_to_wait, spend
from tutor.accounts.invitations import invite
from tutor.accounts.models import SpentAllowance, User
from tutor.classes.cards import card_path

pytestmark = pytest.mark.usefixtures("clock")

SCHOOL, HOME = "192.0.2.1", "198.51.100.7"
SIGN_IN, ENTER_CODE = "/sign-in/", "/join/"
_client = Client()  # one for all, since loading the middleware is slow


class Browser:
    def __init__(self, address=SCHOOL):
        self.address, self.cookies = address, SimpleCookie()

    def open(self, url, form=None, **headers):
        _client.cookies = self.cookies
        send = _client.get if form is None else _client.post
        return send(url, form, headers=headers, REMOTE_ADDR=self.address)

    def status(self, url, form=None):
        return self.open(url, form).status_code

    def sign_in(self, password=PASSWORD, username="teacher"):
        return self.status(SIGN_IN, {"username": username, "password": password})

    def come_back(self, classroom, name, password=PASSWORD):
        return self.status(f"/join/{classroom.code}/sign-in/", {"name": name, "password": password})

    def join(self, classroom, name):
        form = {"name": name, "password": PASSWORD, "first_language": "es"}
        return self.status(f"/join/{classroom.code}/", form)


@pytest.fixture
def small_address(monkeypatch):
    for name in ("WRONG_AT_ADDRESS", "NEW_AT_ADDRESS"):
        monkeypatch.setattr(throttle, name, getattr(throttle, name)._replace(at_once=5))


def test_after_ten_wrong_passwords_none_is_hashed_until_the_wait_is_over(teacher, clock):
    browser, form = Browser(), {"username": "teacher", "password": PASSWORD}
    spellings = ["teacher", " TEACHER"] * 5
    assert [browser.sign_in("wrong", each) for each in spellings] == [200] * 10

    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(MD5PasswordHasher, "encode")
        refusal = browser.open(SIGN_IN, form, accept_language="es")

    assert (refusal.status_code, refusal["Retry-After"]) == (429, "120")
    assert "Espera 2 minutos" in refusal.text
    clock.go(seconds=121)
    assert browser.sign_in() == 302


def test_a_name_that_nobody_has_is_throttled_like_any_other(db):
    browser = Browser()

    assert [browser.sign_in("wrong", "nobody") for _ in range(11)][-2:] == [200, 429]


def test_signing_in_rightly_is_never_counted(learner, classroom):
    browser = Browser()

    assert {browser.sign_in() for _ in range(12)} == {browser.come_back(classroom, "Ana")} == {302}
    assert not SpentAllowance.objects.exists()


def test_guessers_at_many_addresses_are_stopped_and_the_usual_device_is_not(db):
    usual = Browser()
    usual.open(invite("teacher"), {"name": "T", "username": "Teacher", "password": PASSWORD})
    usual.open("/")
    usual.open(reverse("accounts:sign_out"), {})

    beside = [Browser().sign_in("wrong") for _ in range(27)]
    assert Browser(HOME).sign_in() == 302
    afar = [Browser(f"203.0.113.{n}").sign_in("wrong") for n in range(37)]

    assert (beside.count(200), afar.count(200)) == (25, 35)
    assert Browser(HOME).sign_in() == 429
    assert [usual.sign_in("mistyped"), usual.sign_in()] == [200, 302]


def test_signing_in_as_oneself_gives_no_more_guesses_at_another(learner, classroom):
    pupil = Browser()
    pupil.join(classroom, "Mal")

    guesses = []
    for _ in range(12):
        guesses.append(pupil.come_back(classroom, "ana", "wrong"))
        assert pupil.come_back(classroom, "Mal") == 302

    assert guesses == [200] * 10 + [429] * 2
    assert Browser().come_back(classroom, "Ana") == 302


def test_one_password_cannot_be_tried_on_every_name(classroom):
    browser = Browser()

    assert [browser.come_back(classroom, f"Pupil {n}") for n in range(22)].count(200) == 20


def test_a_class_gets_in_at_one_address_while_all_mistype_and_one_guesses(classroom):
    guesser = Browser()
    for n in range(30):
        guesser.open(f"/join/GUESS{n}/")
        guesser.come_back(classroom, f"Pupil {n}", "guess")
        assert Browser().join(classroom, f"Pupil {n}") == 302
        pupil = Browser()
        assert pupil.status(f"{ENTER_CODE}?code=TYPO{n}") == 200
        assert pupil.come_back(classroom, f"Pupil {n}", "mistyped") == 200
        assert pupil.come_back(classroom, f"Pupil {n}") == 302

    assert guesser.status("/join/GUESS/") == 429


def test_a_school_of_three_hundred_can_each_get_an_account_and_mistype_three_times(db):
    now = timezone.now()
    for n in range(300):
        pupil = throttle.Throttle(throttle.Device(str(n), int(now.timestamp())), SCHOOL, now)
        pupil.new_account("class")
        for typed in ("A", "B", "C"):
            pupil.secret("code", typed, lambda: None)
        assert pupil.secret("code", "D", lambda: "found") == "found"


def test_every_url_that_tells_of_a_code_draws_on_one_allowance(classroom):
    browser, urls = Browser(), ["/join/?code={}", "/join/{}/", "/join/{}/sign-in/"]
    assert {browser.status(ENTER_CODE) for _ in range(3)} == {200}

    guesses = [browser.status(urls[n % 3].format(f"X{n}")) for n in range(20)]

    assert set(guesses) == {200, 404}
    assert {browser.status(url.format(classroom.code)) for url in urls} == {429}


@pytest.mark.parametrize("link", [card_path, lambda _: invite("teacher")])
def test_cards_and_invitations_cannot_be_guessed(learner, link):
    browser, right = Browser(), link(learner)

    guesses = [browser.status(f"{right[:-1]}{n}x/") for n in range(21)]

    assert guesses == [410] * 20 + [429]
    assert (browser.status(right), Browser().status(right)) == (429, 200)


def test_a_script_that_drops_its_cookie_holds_up_only_new_devices_for_a_minute(
    learner, classroom, small_address, clock
):
    def flood():
        return [Browser().status(f"/join/X{n}/") for n in range(7)][-1]

    usual, new = Browser(), Browser()
    usual.open(card_path(learner), {})

    assert flood() == new.join(classroom, "Bo") == 429
    assert usual.come_back(classroom, "Ana") == Browser(HOME).join(classroom, "Cy") == 302
    clock.go(seconds=61)
    assert (flood(), new.join(classroom, "Bo")) == (429, 302)


def test_a_forged_cookie_is_a_new_device(db, small_address):
    def guess(n):
        browser = Browser()
        browser.cookies["clozewise_device"] = f"{n}.0"
        return browser.open("/join/X/", x_forwarded_for=f"203.0.113.{n}").status_code

    assert [guess(n) for n in range(6)] == [404] * 5 + [429]
    assert Browser().status("/join/X/") == 429


@pytest.mark.parametrize(
    ("guesser", "same", "other"),
    [
        ("2001:db8:0:1::{}", "2001:db8:0:1:ffff::", "2001:db8:0:2::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
        ("", "", HOME),
    ],
)
def test_an_address_counts_by_its_network(db, small_address, guesser, same, other):
    for n in range(5):
        Browser(guesser.format(n)).open("/join/X/")

    assert [Browser(each).status("/join/X/") for each in (same, other)] == [429, 404]


def test_guests_and_joiners_are_limited_at_each_address(classroom, teacher, small_address):
    guests = [Browser().status(reverse("practice:try_it"), {}) for _ in range(6)]
    joiners = [Browser().join(classroom, f"Pupil {n}") for n in range(6)]

    assert guests == joiners == [302] * 5 + [429]
    assert User.objects.filter(role="learner").count() == 10
    assert Browser().join(make_classroom(teacher), "Ana") == 302


def test_new_accounts_are_limited_over_all_addresses_too(db, monkeypatch):
    monkeypatch.setattr(throttle, "NEW", Rate(2, 10))

    made = [Browser(f"203.0.113.{n}").status(reverse("practice:try_it"), {}) for n in range(3)]

    assert made == [302, 302, 429]


def test_the_table_shows_no_address_or_name_and_is_pruned_as_it_is_written(db, clock):
    Browser().sign_in("wrong")
    earlier = set(SpentAllowance.objects.values_list("key", flat=True))
    clock.go(seconds=121)

    Browser(HOME).sign_in("wrong", "nobody")

    assert all(int(key, 16) for key in earlier)
    assert SpentAllowance.objects.count() == len(earlier) == 5
    assert not SpentAllowance.objects.filter(key__in=earlier).exists()


@pytest.mark.django_db(transaction=True)
def test_tries_on_several_connections_are_all_counted():
    allowances = [Rate(1, 10).of("one"), Rate(1, 1).of("another")]

    def fail(order):
        for _ in range(5):
            spend(allowances[::order], MONDAY)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fail, [1, -1, 1, -1]))

    assert seconds_to_wait(allowances, MONDAY) == 200
