"""An explanation on a phone, and its preview in the review queue."""

from playwright.sync_api import expect

from tests.browser.looking import check_page
from tests.cast import make_item
from tests.pages import url


def test_what_the_teacher_previews_is_what_the_learner_reads(
    live_server, classroom, teacher, learner, page_of
):
    sentence = "Whether we can cross to the island early tomorrow depends [on] the weather."
    make_item(classroom.own_bank, sentence, "depend on weather")
    desk, phone = page_of(teacher), page_of(learner, 360, 640)
    desk.goto(live_server.url + url("items", classroom))
    phone.goto(live_server.url)

    desk.keyboard.press("w")
    expect(desk.locator(".previews li")).to_have_count(3)
    previewed = desk.locator(".previews .explanation").first.inner_text()
    phone.get_by_role("link", name="Practise").first.click()
    phone.get_by_role("button", name="of", exact=True).click()

    expect(phone.locator(".result .explanation")).to_contain_text(previewed)
    expect(phone.locator("#announcer")).to_contain_text("depender de")
    expect(phone.locator("#next")).to_be_in_viewport()
    expect(phone.locator(".sentence")).to_be_in_viewport(ratio=1)
    check_page(desk)
    check_page(phone)
