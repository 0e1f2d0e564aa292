"""A typed item from the teacher's form to a phone, and its mistake back to an explanation."""

import pytest
from playwright.sync_api import expect

from jobs.models import Job
from tests.browser.looking import check_page
from tests.cast import explain_some, finish, make_learner, make_typed, show, type_in
from tests.pages import class_url, url

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_typed_mistake_is_explained_once_the_teacher_approves_a_suggestion(
    page_of, live_server, classroom, teacher, learner
):
    desk = page_of(teacher)
    desk.goto(live_server.url + url("new_typed_item", classroom))
    desk.get_by_label("Text with its answers").fill("z [f]at and [þ]in")
    check_page(desk)
    desk.get_by_role("button", name="Save").click()
    desk.get_by_role("button", name="Approve", exact=True).click()
    expect(desk.locator(".badge.approved")).to_be_visible()

    def answer(who):
        phone = page_of(who, 360)
        phone.goto(live_server.url + class_url(classroom))
        phone.keyboard.type("p\n")
        phone.get_by_role("button", name="þ").click()
        expect(phone.get_by_label("Blank 2")).to_have_value("þ")
        check_page(phone)
        phone.keyboard.press("Enter")
        expect(phone.locator(".corrections li")).to_contain_text(["Blank 1: Not “p”."])
        check_page(phone)
        return phone.locator(".result").inner_text()

    assert "Shift it." not in answer(learner)
    explain_some(classroom.own_bank, 6)
    classroom.own_bank.items.filter(explanations__isnull=False).update(status="draft")
    with desk.expect_response("**/suggest/*"):
        desk.goto(live_server.url + url("mistakes", classroom))
    finish(Job.objects.get())
    desk.get_by_role("button", name="Shift it.").click()
    check_page(desk)
    desk.get_by_role("button", name="Approve for 1 item").click()
    desk.get_by_role("link", name="Change it").click()
    expect(desk.get_by_label("After “p”")).to_have_value("Shift it.")
    check_page(desk)

    assert "Shift it." in answer(make_learner(classroom, "Bo"))


def test_next_skips_no_mistake_once_some_have_been_explained(
    page_of, live_server, classroom, teacher, learner
):
    make_typed(classroom.own_bank, "___ " * 6, [["a"]] * 6)
    type_in(show(learner, classroom), *"uvwxyz")
    desk = page_of(teacher)
    desk.goto(live_server.url + url("mistakes", classroom))

    desk.get_by_label("Why it is wrong").first.fill("Not u.")
    desk.get_by_role("button", name="Approve for").first.click()
    expect(desk.get_by_text("Approved for 1 item")).to_be_visible()
    desk.get_by_role("link", name="Next").click()

    expect(desk.locator(".mistake h3 bdi")).to_have_text(list("vwxyz"))
