import os

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.installation import find_chromium

expect.set_options(timeout=20_000)


@pytest.fixture
def browser():
    if not (path := find_chromium()):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(
            "Chromium is not on PATH. Install it (apt install chromium, or brew install chromium), "
            "or set CHROMIUM to the browser's path."
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser):
    """A separate person's browser. A script error or a breach of the CSP fails the test."""
    problems = []

    def open_page(width, height):
        page = browser.new_context(viewport={"width": width, "height": height}).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        return page

    yield open_page
    assert problems == []


@pytest.fixture
def page_of(live_server, new_page, client_of, settings, monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop running

    def signed_in(user, width=1200, height=800):
        page, key = new_page(width, height), client_of(user).session.session_key
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": key, "url": live_server.url}
        page.context.add_cookies([cookie])
        return page

    return signed_in
