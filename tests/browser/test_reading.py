"""A passage from review by keyboard to a learner's phone."""

import pytest
from playwright.sync_api import expect

from itembank.models import Item
from tests.browser.looking import check_page, press
from tests.cast import make_question
from tests.itembank.starter import QUESTIONS
from tests.pages import url

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_passage_is_graded_by_keyboard_and_read_on_a_phone(
    page_of, live_server, classroom, learner
):
    for each in [q for q in QUESTIONS if "translator" in q.id][-2:]:
        make_question(classroom.own_bank, each.content, status="draft")
    desk = page_of(classroom.teachers.get())
    desk.goto(live_server.url + url("items", classroom))
    desk.keyboard.press("i")
    expect(desk.locator("[aria-pressed=true]")).to_contain_text("Minor")
    check_page(desk)
    desk.keyboard.type("aa")
    expect(desk.locator("[data-count=approved]")).to_have_text("2")
    assert [item.edit_needed for item in Item.objects.order_by("pk")] == ["minor", ""]

    phone = page_of(learner, 360, 640)
    phone.goto(live_server.url)
    press(phone, "Read a passage")
    expect(phone.get_by_text("When the novelist")).to_be_in_viewport()
    check_page(phone)
    press(phone, "Happy endings")
    expect(phone.locator("mark")).to_contain_text("Exclamation marks")
    expect(phone.locator("mark")).to_be_in_viewport(ratio=0.9)
    expect(phone.locator("#next")).to_be_in_viewport()
    check_page(phone)

    press(phone, "Next")
    expect(phone.locator(".paragraphs")).to_be_hidden()
    phone.locator("summary").click()
    expect(phone.get_by_text("When the novelist")).to_be_in_viewport()
    expect(phone.locator(".sentence")).to_be_in_viewport()
    expect(phone.locator("mark")).to_have_count(0)
    check_page(phone)
