"""Headers, cookies and redirects."""

import re
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import reverse

from clozewise.environment import shipped
from tests.cast import PASSWORD
from tutor.classes.cards import card_path

INLINE = re.compile(
    r"<script(?![^>]*\ssrc=)|<style|[\s\"'}](style|on[a-z]+|(data-)?hx-on[\w:-]*|hx-vars)\s*=\s*[\"'{]"
    r"|[\"'](javascript|js):",
    re.IGNORECASE,
)
ELSEWHERE = [
    "https://elsewhere.example/practice/",
    "//elsewhere.example/practice/",
    "///elsewhere.example",
    "/\\elsewhere.example",
    "\t//elsewhere.example",
    "javascript:elsewhere",
]


def test_errors_and_files_have_the_content_security_policy_too(db, client, desk, monkeypatch):
    monkeypatch.setattr("tutor.accounts.views.has_administrator", lambda: 1 / 0)
    responses = [
        client.get("/static/icon.svg"),
        client.get("/sign-in"),
        client.get("/", headers={"Host": "elsewhere.example"}),
        Client(enforce_csrf_checks=True).post("/sign-in/"),
        desk.get("/practice/"),
        client.get("/nothing/"),
        client.post("/sign-in/", {"username": "x" * 600_000}),
        Client(raise_request_exception=False).get("/"),
    ]

    assert [each.status_code for each in responses] == [200, 301, 400, 403, 403, 404, 413, 500]
    for response in responses:
        policy = response.get("Content-Security-Policy", "")
        assert "default-src 'self';" in policy, response
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    "markup", ["<script>", "<style>", '<p style="">', "<a onclick='x'>", '<a hx-on:click="x">']
)
def test_the_search_for_inline_code_finds_it(markup):
    assert INLINE.search(markup)


def test_no_template_has_an_inline_script_style_or_handler():
    templates = list(shipped("templates").rglob("*.html"))

    found = {each: match[0] for each in templates if (match := INLINE.search(each.read_text()))}

    assert templates
    assert found == {}


@pytest.mark.parametrize("target", ELSEWHERE)
def test_no_form_sends_anybody_to_another_site(learner, classroom, client, target):
    query, pupil = f"?{urlencode({'next': target})}", {"name": "Ana", "password": PASSWORD}
    by_code = client.get(reverse("classes:enter_code"), {"code": classroom.code, "next": target})
    forms = {
        by_code.url: pupil,
        card_path(learner) + query: {},
        reverse("accounts:sign_in") + query: {"username": "teacher", "password": PASSWORD},
        reverse("accounts:language") + query: {"language": "es"},
        reverse("accounts:sign_out") + query: {},
        f"/join/{classroom.code}/{query}": pupil | {"name": "Bo", "first_language": "es"},
    }

    for url, form in forms.items():
        response = client.post(url, form | {"next": target}, headers={"Referer": target})
        assert response.url in ("/", "/practice/"), url


@pytest.mark.parametrize("is_https", [True, False])
def test_cookies_that_let_somebody_in_are_guarded(learner, client, settings, is_https):
    settings.SESSION_COOKIE_SECURE = is_https

    cookies = client.post(card_path(learner)).cookies

    assert cookies.pop("clozewise_csrf")["samesite"] == "Lax"
    flags = {name: (bool(c["secure"]), c["httponly"], c["samesite"]) for name, c in cookies.items()}
    names = ["clozewise_session", "clozewise_device", "clozewise_class"]
    assert flags == dict.fromkeys(names, (is_https, True, "Lax"))
