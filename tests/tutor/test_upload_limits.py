"""What is too large is refused before it is read or unpacked."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from clozewise.cli import main
from tests.cast import MONDAY
from tests.pages import url
from tutor.practice.guests import make_guest

LIMITS = {"file_bytes": 50_000, "unpacked_bytes": 100_000}


def bomb():
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", b" " * 200_000)
    return file.getvalue()


BOMB, LARGE = bomb(), b"x" * 60_000
TEXTS = [("a.docx", BOMB), ("a.docx", LARGE), ("a.pdf", LARGE)]
TABLES = [("a.xlsx", BOMB), ("a.xlsx", LARGE), ("a.csv", LARGE)]


class Unread(BytesIO):
    def read(self, *size):
        raise AssertionError("The body was read.")


@pytest.fixture(autouse=True)
def nothing_is_unpacked(settings, monkeypatch):
    settings.LIMITS = replace(settings.LIMITS, **LIMITS)
    for name, value in LIMITS.items():
        monkeypatch.setenv(f"CLOZEWISE_MAX_{name.upper()}", str(value))
    monkeypatch.setattr(ZipFile, "open", lambda *_, **__: pytest.fail("It was unpacked."))


@pytest.mark.parametrize(
    ("page", "field", "files"),
    [
        ("new_text", "file", TEXTS),
        ("import_items", "file", TABLES),
        ("import_learners", "file", TABLES),
        ("class_settings", "word_list", TABLES),
    ],
)
def test_a_page_refuses_a_file_that_is_or_would_become_too_large(
    desk, classroom, page, field, files
):
    for name, data in files:
        response = desk.post(url(page, classroom), {field: SimpleUploadedFile(name, data)})
        assert "too large" in str(response.context["form"].errors), name


@pytest.mark.parametrize("name", ["a.txt.gz", "a.zip", "a.xlsx"])
def test_a_corpus_that_is_too_large_is_not_stored(desk, name):
    form = {"kind": "drafts", "file": SimpleUploadedFile(name, LARGE)}

    response = desk.post(reverse("desk:corpora"), form)

    assert "too large" in str(response.context["form"].errors)
    assert response.context["corpora"] == []


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("generate --kind preposition", TEXTS),
        ("import-items --dry-run", TABLES),
        ("import-roster --dry-run", TABLES),
    ],
)
def test_a_command_refuses_a_file_that_is_or_would_become_too_large(tmp_path, command, files):
    for name, data in files:
        (tmp_path / name).write_bytes(data)
        result = CliRunner().invoke(main, [*command.split(), str(tmp_path / name)])
        assert (result.exit_code, "too large" in result.stderr) == (1, True), name


@pytest.mark.parametrize("is_guest", [False, True])
@pytest.mark.parametrize(
    "kind", ["multipart/form-data; boundary=x", "application/x-www-form-urlencoded"]
)
def test_only_staff_can_make_the_server_read_a_large_body(classroom, is_guest, kind):
    client = Client(enforce_csrf_checks=True)
    client.get("/")  # the CSRF check reads the body only of those who have its cookie
    if is_guest:
        client.force_login(make_guest(MONDAY))
    body = {"CONTENT_LENGTH": "500001", "CONTENT_TYPE": kind, "wsgi.input": Unread()}

    for page in ("/sign-in/", "/practice/try/", url("new_text", classroom)):
        assert client.generic("POST", page, **body).status_code == 413
