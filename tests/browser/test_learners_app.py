import re

import pytest
from playwright.sync_api import expect

from benchmarks.installation import installation_in
from tests.browser.looking import check_page
from tests.browser.test_whole_loop import press

pytestmark = pytest.mark.installation


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with installation_in(tmp_path_factory.mktemp("demo")) as installation:
        installation.start("--demo")
        found = re.search(r"class code (\w+), name (.+), password (\w+)", installation.output)
        yield installation.address, *found.groups()


def sign_in(phone, demo):
    _, _, name, password = demo
    phone.locator("[name=name]").fill(name)
    phone.locator("[name=password]").fill(password)
    phone.keyboard.press("Enter")


@pytest.fixture
def phone(demo, new_page):
    page = new_page(360, 640)
    page.goto(f"{demo[0]}/join/{demo[1]}/sign-in/")
    sign_in(page, demo)
    press(page, "Practise")
    expect(page.locator(".option").first).to_be_visible()
    return page


def showing(phone):
    return phone.locator(".prompt").get_attribute("data-showing")


def test_keys_answer_and_go_on_with_no_wait_and_the_result_is_announced(phone):
    first = showing(phone)
    phone.keyboard.press("2")
    expect(phone.locator("#next")).to_be_focused()
    expect(phone.locator("#announcer")).to_contain_text(re.compile("Right!|The answer is"))

    phone.context.set_offline(True)
    phone.keyboard.press("Enter")

    expect(phone.locator(".sentence")).to_be_focused()
    second = showing(phone)
    assert second != first
    phone.context.set_offline(False)
    phone.reload()
    assert showing(phone) == second


def test_a_tap_outlives_a_dropped_connection(phone):
    phone.context.set_offline(True)

    phone.locator(".option").first.click()
    expect(phone.get_by_text("No connection")).to_be_visible()
    expect(phone.locator(".result")).to_have_count(0)
    phone.context.set_offline(False)

    expect(phone.locator(".result")).to_be_visible()
    expect(phone.get_by_text("No connection")).to_be_hidden()


def test_a_tap_outlives_a_server_that_cannot_save(phone):
    phone.route("**/answer/", lambda route: route.fulfill(status=503))

    phone.locator(".option").first.click()
    expect(phone.get_by_text("cannot save just now")).to_be_visible()
    expect(phone.get_by_text("No connection")).to_be_hidden()
    check_page(phone)
    phone.unroute("**/answer/")

    expect(phone.locator(".result")).to_be_visible()
    expect(phone.get_by_text("cannot save just now")).to_be_hidden()


def test_a_tap_that_is_not_saved_yet_outlives_a_move_to_another_question(phone):
    tapped = showing(phone)
    phone.route("**/answer/", lambda route: route.fulfill(status=503))
    phone.locator(".option").first.click()

    phone.goto(phone.url + "?topic=travel")
    assert showing(phone) != tapped
    expect(phone.get_by_text("cannot save just now")).to_be_visible()

    with phone.expect_response(lambda reply: reply.ok and f"/{tapped}/answer/" in reply.url):
        phone.unroute("**/answer/")
    expect(phone.get_by_text("cannot save just now")).to_be_hidden()


def test_a_tap_outlives_an_expired_sign_in(phone, demo):
    before = showing(phone)
    phone.context.clear_cookies(name="clozewise_session")

    press(phone, "I don’t know")
    press(phone, "Continue")
    sign_in(phone, demo)

    expect(phone.locator(".result")).to_contain_text("The answer is")
    assert showing(phone) == before


def test_the_sentence_is_read_aloud_without_its_key(phone):
    phone.evaluate("() => { speechSynthesis.speak = (said) => { window.said = said.text } }")

    press(phone, "Read aloud")

    assert phone.evaluate("window.said") == phone.locator(".sentence").text_content()
    assert "blank" in phone.evaluate("window.said")


def test_the_manifest_has_what_installing_needs(phone):
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")

    assert manifest["errors"] == []
    sizes = [icon["sizes"] for icon in manifest["manifest"]["icons"]]
    assert sizes == ["192x192", "512x512"]
    assert all(phone.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


@pytest.mark.parametrize(("scheme", "language"), [("light", "en"), ("dark", "ar")])
def test_axe_finds_nothing_on_any_learners_page(scheme, language, demo, new_page):
    address, code, *_ = demo
    phone = new_page(360, 640)
    phone.emulate_media(color_scheme=scheme)
    phone.set_extra_http_headers({"Accept-Language": language})

    def check(path=None):
        if path:
            phone.goto(address + path)
        check_page(phone)

    for path in (
        "/",
        "/sign-in/",
        "/join/?code=X",
        "/no/",
        f"/join/{code}/",
        f"/join/{code}/sign-in/",
    ):
        check(path)
    sign_in(phone, demo)
    phone.wait_for_url("**/practice/")
    for path in (f"/join/{code}/", "/practice/mistakes/", "/practice/progress/", "/practice/"):
        check(path)
    phone.locator("summary").click()
    check()
    check(phone.locator("[href$=food]").get_attribute("href"))
    phone.locator("#report").click()
    check()
    phone.locator("[value=unclear]").click()
    expect(phone.locator("[data-notice=reported]")).to_be_visible()
    seen = set()
    while not phone.locator(".summary").count():
        phone.locator(".option").first.click()
        if (result := phone.locator(".result").get_attribute("class")) not in seen:
            seen.add(result)
            check()
        phone.locator("#next").click()
    check()
