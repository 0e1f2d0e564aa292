from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from generation.models import WordList
from itembank.models import Passage
from itembank.starter import starter_bank
from tests.cast import MARKUP, make_classroom, make_fillers, make_item, make_learner, show, tap
from tests.pages import edit_form, url
from tutor.desk.tasks import tally_answers
from tutor.practice.alerts import report

TEXT = "Our picnic depends on the weather."


def test_a_new_class_has_a_code_and_the_starter_bank(desk, teacher):
    form = {"name": "8B", "level": 3, "time_zone": "Asia/Tokyo", "uses_starter": "on"}

    page = desk.post(url("new_class"), form, follow=True)

    classroom = teacher.classes_taught.get()
    assert set(classroom.banks.all()) == {classroom.own_bank, starter_bank()}
    assert classroom.code in page.text
    assert desk.get(url("qr_code", classroom))["Content-Type"] == "image/svg+xml"


def test_links_for_phones_use_the_public_address(desk, classroom, settings):
    settings.PUBLIC_ADDRESS = "http://school.example:8000"

    page = desk.get(url("class", classroom))

    assert page.context["join_url"] == f"http://school.example:8000/join/{classroom.code}/"


def test_a_word_list_is_set_and_forgotten_in_the_settings(desk, classroom):
    form = {"name": "8B", "level": 3, "time_zone": "UTC"}
    upload = SimpleUploadedFile("unit.csv", b"word,level\ncat,B1\n")

    desk.post(url("class_settings", classroom), form | {"word_list": upload})
    desk.post(url("class_settings", classroom), form)
    assert WordList.objects.get().levels == {"cat": 3}
    assert list(classroom.banks.all()) == [classroom.own_bank]

    desk.post(url("class_settings", classroom), form | {"forget_list": "on"})
    assert not WordList.objects.exists()


def test_a_text_starts_a_job_that_can_be_cancelled_and_continued(desk, classroom):
    page = desk.post(
        url("new_text", classroom), {"text": TEXT, "practise": "preposition"}, follow=True
    )
    passage = Passage.objects.get()
    assert (passage.title, passage.text) == (TEXT, TEXT)
    assert "Making items" in page.text

    assert "You cancelled" in desk.post(url("cancel_text", classroom, passage), follow=True).text
    assert desk.get(url("text_progress", classroom, passage))["HX-Refresh"] == "true"
    assert "Making items" in desk.post(url("resume_text", classroom, passage), follow=True).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "The text is empty"),
        ("El perro corre por el parque.", "not in English"),
        (TEXT * 100_000, "too long: the limit is 2 MB"),
    ],
    ids=["empty", "Spanish", "long"],
)
def test_a_refused_text_comes_back_in_its_box(text, cause, desk, classroom):
    page = desk.post(url("new_text", classroom), {"text": text})

    assert cause in page.text
    assert f"{text}</textarea>" in page.text
    assert not Passage.objects.exists()


def test_an_oversized_upload_is_refused(desk, classroom, settings):
    settings.LIMITS = replace(settings.LIMITS, file_bytes=100_000)
    upload = SimpleUploadedFile("book.txt", TEXT.encode() * 20_000)

    assert "limit is 0.1 MB" in desk.post(url("new_text", classroom), {"file": upload}).text


def test_a_preview_shows_the_files_text_and_stores_nothing(desk, classroom):
    upload = SimpleUploadedFile("café.html", f"<p>{TEXT} Café!</p>".encode("cp1252"))

    page = desk.post(url("new_text", classroom), {"file": upload, "preview": ""})

    assert f"{TEXT} Café!</textarea>" in page.text
    assert not Passage.objects.exists()


def test_markup_stays_text_on_every_page(desk, teacher, client_of):
    classroom = make_classroom(teacher, MARKUP)
    learner = make_learner(classroom, MARKUP)
    passage = Passage.objects.create(bank=classroom.own_bank, title=MARKUP, text=MARKUP)
    item = make_item(classroom.own_bank, usage="depend on you", passage=passage)
    form = edit_form(item, stem=f"It depends ___ you. {MARKUP}", wrong=MARKUP, explanation=MARKUP)
    pages = [
        desk.post(url("edit_item", classroom, item), form | {"accepted": ["on", f"{MARKUP}2"]})
    ]
    phone, showing = client_of(learner), show(learner, classroom)
    pages.append(phone.get(reverse("practice:class", args=[classroom.pk])))
    tap(showing, rightly=False)

    pages += [
        phone.post(reverse("practice:answer", args=[showing.pk]), {"choice": 0}),
        phone.get(reverse("practice:home")),
        phone.get(reverse("practice:mistakes")),
        phone.get(reverse("classes:join", args=[classroom.code])),
        desk.get(url("home")),
        desk.get(url("edit_item", classroom, item)),
        desk.get(url("regrade_item", classroom, item)),
        desk.get(url("bank", make_classroom(teacher), classroom.own_bank)),
        *(desk.get(url(name, classroom, passage)) for name in ("text", "edit_text", "tap_text")),
        *(desk.get(url(name, classroom)) for name in ("class", "items", "results", "poster")),
    ]

    for page in pages:
        assert escape(MARKUP) in page.text, page.request["PATH_INFO"]
        assert "<img src=x" not in page.text, page.request["PATH_INFO"]


@pytest.mark.parametrize(
    "page",
    ["class", "items", "inbox_items", "accepted_items", "results", "answers_csv", "retention_csv"],
)
def test_a_page_makes_as_many_queries_for_a_large_class_as_for_a_small(page, desk, teacher):
    def queries(size):
        classroom = make_classroom(teacher)
        items = make_fillers(classroom.own_bank, size)
        for n, item in enumerate(items):
            item.family.add(items[n - 1])
            Passage.objects.create(bank=classroom.own_bank)
            showing = show(make_learner(classroom, f"L{n}"), classroom, seed=n)
            tap(showing, rightly=False)
            report(showing, "unclear", timezone.now())
        classroom.items.update(reviewed_by=teacher, reviewed_at=timezone.now())
        with CaptureQueriesContext(connection) as captured:
            list(desk.get(url(page, classroom)))
        return len(captured)

    assert queries(2) == queries(12)


def test_only_real_learners_wrong_choices_feed_the_error_method(classroom, learner, shelves):
    make_item(classroom.own_bank, "We blorf [on] it.", "blorf on it")
    guest = make_learner(classroom, "Guest", "fi")
    guest.origin = "guest"
    guest.save()
    answer = tap(show(learner, classroom), rightly=False)
    tap(show(guest, classroom), rightly=False)

    tally_answers()

    assert list(shelves.counts().slips("error", "es", "blorf")) == [answer.text]
    assert shelves.counts().slips("error", "fi") == {}
