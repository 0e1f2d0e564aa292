"""Every page, opened by somebody who may. `new_page` fails on a script error or a CSP breach."""

from django.urls import is_valid_path

from tests.tutor.access_rules import set_the_scene, url_of

ADDRESSES = """() => ["href", "src", "action", "formaction", "hx-get", "hx-post"].flatMap((name) =>
    [...document.querySelectorAll(`body [${name}]`)].map(
        (each) => new URL(each.getAttribute(name), location).pathname))"""


def test_every_page_keeps_to_the_policy_and_links_only_to_what_exists(
    live_server, page_of, new_page
):
    scene, pages, addresses = set_the_scene(), {}, set()

    for name, parameters, rule, role in scene.visitors():
        if role not in pages:
            pages[role] = page_of(user) if (user := scene.people[role]) else new_page(1200, 800)
        page, url = pages[role], live_server.url + url_of(name, parameters, scene.arguments)
        if "get" in rule.methods and "html" in page.request.head(url).headers["content-type"]:
            assert page.goto(url).ok, name
            addresses.update(page.evaluate(ADDRESSES))

    links = {each for each in addresses if not each.startswith("/static/")}
    assert any(each.endswith("/accept/") for each in links)  # such as a card joins together
    assert [each for each in links if not is_valid_path(each)] == []


def test_a_breach_of_the_policy_is_stopped_and_reported(live_server, browser, db):
    page = browser.new_page()
    page.goto(live_server.url)

    with page.expect_console_message(lambda message: "Content Security" in message.text):
        page.evaluate("document.body.setAttribute('onclick', 'window.ran = true')")
        page.locator("h1").click()

    assert not page.evaluate("window.ran")
