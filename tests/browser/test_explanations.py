"""An explanation on a phone, and its preview in the review queue."""

from playwright.sync_api import expect

from tests.browser.looking import check_page
from tests.cast import make_item


def open_as(client, page, server, path):
    cookies = [{"name": k, "value": v.value, "url": server.url} for k, v in client.cookies.items()]
    page.context.add_cookies(cookies)
    page.goto(server.url + path)
    return page


def test_what_the_teacher_previews_is_what_the_learner_reads(
    live_server, classroom, desk, phone, new_page, monkeypatch
):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop
    sentence = "Whether we can cross to the island early tomorrow depends [on] the weather."
    make_item(classroom.own_bank, sentence, "depend on weather")
    teacher = open_as(
        desk, new_page(1200, 800), live_server, f"/desk/classes/{classroom.pk}/items/"
    )
    learner = open_as(phone, new_page(360, 640), live_server, "/practice/")

    teacher.keyboard.press("w")
    expect(teacher.locator(".previews li")).to_have_count(3)
    previewed = teacher.locator(".previews .explanation").first.inner_text()
    learner.get_by_role("link", name="Practise").first.click()
    learner.get_by_role("button", name="of", exact=True).click()

    expect(learner.locator(".result .explanation")).to_contain_text(previewed)
    expect(learner.locator("#announcer")).to_contain_text("depender de")
    expect(learner.locator("#next")).to_be_in_viewport()
    expect(learner.locator(".sentence")).to_be_in_viewport(ratio=1)
    check_page(teacher)
    check_page(learner)
