"""Retake the manual's pictures from `clozewise start --demo`: python -m docs.screenshots"""

import re
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.installation import Installation, find_chromium, installation_in

IMAGES = Path(__file__).with_name("images")
SHOWN_ADDRESS = "http://english.school.example"  # only printed: the browser stays on loopback
DESK, PHONE = (1080, 860), (360, 640)
PATIENCE_MS = 480_000  # for the first download of the models
TEXT = """Every Saturday, Nadia walks to the market with her brother.
She is interested in old books, and he is good at finding cheap ones.
The price depends on the weather, because few people come in the rain.
At noon they wait for the bus and talk about their week."""


def save(page: Page, name: str) -> None:
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def printed(demo: Installation, role: str) -> list[str]:
    """The values of a line such as "Demo teacher: username demo-1f2e, password 0a1b2c"."""
    (line,) = re.findall(f"Demo {role}: (.+)", demo.output)
    return [re.sub("^(class code|name|username|password) ", "", each) for each in line.split(", ")]


def new_page(browser: Browser, size: tuple[int, int], scale: float = 1) -> Page:
    width, height = size
    return browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)


def sign_in(page: Page, demo: Installation, role: str) -> None:
    username, password = printed(demo, role)
    page.goto(demo.address)
    press(page, "Sign in")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def show_teacher(page: Page, demo: Installation) -> None:
    sign_in(page, demo, "teacher")
    press(page, "Demo class")
    press(page, "Add a text")
    page.get_by_label("Paste a text").fill(TEXT)
    page.get_by_label("Title").fill("Saturday at the market")
    page.get_by_label("Vocabulary at").uncheck()
    page.get_by_label("Reading:").uncheck()
    press(page, "Make items")
    page.locator("[data-count=draft]").wait_for(timeout=PATIENCE_MS)
    save(page, "review")
    press(page, "Results")
    save(page, "dashboard")
    page.set_viewport_size({"width": DESK[0], "height": 720})
    press(page, "Texts")
    save(page, "invitation")


def show_learner(page: Page, demo: Installation) -> None:
    """As a guest, who meets starter items until one is answered wrongly."""
    page.goto(demo.address)
    press(page, "Try it")
    for _ in range(10):
        page.locator(".option").first.wait_for()
        save(page, "phone")
        page.locator(".option").first.click()
        if "is-wrong" in str(page.locator(".result").get_attribute("class")):
            return save(page, "explanation")
        press(page, "Next")
    raise SystemExit("Ten guesses were all right. Run it again.")


def show_researcher(page: Page, demo: Installation) -> None:
    sign_in(page, demo, "researcher")
    press(page, "Demo study")
    press(page, "Results")
    page.get_by_label("Include simulated and guest answers").check()
    press(page, "Show")
    page.wait_for_url(re.compile("with_simulated"))
    save(page, "results")


def main() -> None:
    variables = {"CLOZEWISE_ADDRESS": SHOWN_ADDRESS, "CLOZEWISE_HOSTS": "127.0.0.1"}
    with (
        TemporaryDirectory() as folder,
        installation_in(Path(folder), **variables) as demo,
        sync_playwright() as playwright,
    ):
        demo.start("--demo")
        browser = playwright.chromium.launch(executable_path=find_chromium())
        show_learner(new_page(browser, PHONE, scale=1.5), demo)
        show_teacher(new_page(browser, DESK), demo)
        show_researcher(new_page(browser, DESK), demo)


if __name__ == "__main__":
    main()
