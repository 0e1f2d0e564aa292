"""The product's main path, with the real server, worker, parser and language model."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.looking import press
from tests.cast import MARKET, PASSWORD

pytestmark = [pytest.mark.installation, pytest.mark.models]

FIRST_DOWNLOAD_MS = 480_000


def set_up_class(desk, link):
    desk.goto(link)
    desk.get_by_label("Your name").fill("Teacher")
    desk.get_by_label("Username").fill("teacher")
    desk.get_by_label("Password").fill(PASSWORD)
    press(desk, "Create account")
    press(desk, "New class")
    desk.get_by_label("Class name").fill("Year 8")
    press(desk, "Create class")
    return desk.locator("#class-code").inner_text()


def review_text(desk):
    """Approve an edited "depends on" item alone, and return its wrong option."""
    press(desk, "Add a text")
    desk.get_by_label("Or upload a file").set_input_files(MARKET)
    desk.get_by_label("Vocabulary at").uncheck()
    desk.get_by_label("Reading:").uncheck()
    press(desk, "Make items")
    expect(desk.locator("[data-count=draft]")).to_be_visible(timeout=FIRST_DOWNLOAD_MS)

    def card(words):
        return desk.locator(".item").filter(has=desk.locator(".stem", has_text=words))

    press(card("afraid"), "Reject")
    expect(desk.locator("[data-count=rejected]")).to_have_text("1")
    press(card("success depends"), "Edit")
    for number, text in enumerate(("of", "<b>at</b>", ""), 1):
        desk.get_by_label(f"Wrong option {number}").fill(text)
    press(desk, "Save and approve")
    expect(desk.locator("[data-count=approved]")).to_have_text("1")
    return "<b>at</b>"


def join(phone, address, code):
    phone.goto(address)
    phone.get_by_label("Class code").fill(code.lower())
    press(phone, "Continue")
    phone.get_by_label("Your name").fill("Zoë")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_label("Your first language").select_option("es")
    press(phone, "Join the class")


def test_a_teachers_text_becomes_practice_and_results(installation, new_page):
    installation.start()
    desk, phone = new_page(1280, 800), new_page(360, 640)
    code = set_up_class(desk, installation.setup_link)
    wrong = review_text(desk)

    join(phone, installation.address, code)
    press(phone, "Practise")
    expect(phone.locator(".sentence")).to_contain_text("Its success depends")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    press(phone, wrong)
    expect(phone.locator(".result")).to_contain_text(f"Not “{wrong}”. The answer is “on”.")
    for _ in range(9):
        press(phone, "Next")
        phone.locator(".option").first.click()
    press(phone, "Next")
    expect(phone.locator(".summary")).to_contain_text("of 10 right")

    press(desk, "Results")
    expect(desk.get_by_role("row", name="Zoë")).to_contain_text("of 10")
    with desk.expect_download() as download:
        press(desk, "Download answers (CSV)")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        first, *later = csv.DictReader(file)
    (follow_up,) = [row for row in later if row["follows_answer_id"] == first["answer_id"]]
    assert 3 <= later.index(follow_up) + 1 <= 6
    assert (follow_up["pattern"], follow_up["unseen"]) == ("depend on", "1")
    assert int(first["latency_ms"]) > 0
    assert "Traceback" not in installation.output
