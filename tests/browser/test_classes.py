"""Running a class, in a browser. There is no worker, so the test stands in for drafting."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from clozewise.environment import shipped
from itembank.models import Passage
from itembank.starter import load_starter
from itembank.starter_files import read_starter
from jobs.models import Job
from tests.browser.looking import check_page, press
from tests.cast import DAY, MARKET, make_classroom, make_item
from tests.pages import url
from tutor.accounts.models import User
from tutor.classes.cards import card_path
from tutor.classes.members import remove_learner
from tutor.classes.models import Assignment, Classroom
from tutor.desk.demo import set_up_demo

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = "Name;Language;Form\nZoë Müller;de;8B\nWei Chen;zh;8B\nWei Chen;;8B"


def test_a_pasted_texts_best_ten_reach_three_classes_in_under_a_dozen_clicks(
    teacher, live_server, page_of
):
    first, *_ = (make_classroom(teacher, name) for name in ("8A", "8B", "8C", "9A"))
    desk, clicks = page_of(teacher), []
    desk.expose_function("countClick", lambda: clicks.append(1))
    desk.add_init_script("addEventListener('pointerdown', () => countClick())")
    desk.goto(live_server.url + url("home"))

    press(desk, "8A")
    press(desk, "Add a text")
    desk.get_by_label("Paste a text").click()
    desk.keyboard.insert_text(MARKET.read_text(encoding="utf-8"))
    press(desk, "Make items")
    expect(desk.get_by_role("heading", name="Making items")).to_be_visible()
    passage = Passage.objects.get()
    reviewed = [
        make_item(first.own_bank, f"Stall {n} is [on] it.", passage=passage, quality=n)
        for n in range(14)
    ]
    Job.objects.update(status=Job.Status.DONE)
    press(desk, "Assign")
    desk.get_by_label("Number of questions").click()
    desk.keyboard.type("10")
    desk.get_by_label("8B", exact=True).click()
    desk.get_by_label("8C", exact=True).click()
    desk.get_by_label("Due on").click(position={"x": 20, "y": 20})
    desk.get_by_label("Due on").fill(str(due_on := first.today + 3 * DAY))
    press(desk, "Assign")

    expect(desk.get_by_role("status")).to_have_text("Assigned to 3 classes.")
    assert len(clicks) == 10
    assignments = Assignment.objects.order_by("classroom__name")
    assert [(a.classroom.name, a.due_on, set(a.items.all())) for a in assignments] == [
        (name, due_on, set(reviewed[4:])) for name in ("8A", "8B", "8C")
    ]


def test_a_pasted_roster_becomes_cards_that_sign_in(
    teacher, classroom, live_server, page_of, new_page
):
    desk, phone = page_of(teacher), new_page(360, 640)
    desk.goto(live_server.url + url("learners", classroom))
    press(desk, "Add learners")
    desk.get_by_label("Paste the names").fill(NAMES + "".join(f"\nPupil {n}" for n in range(17)))
    press(desk, "Preview")
    press(desk, "Add 20 learners")
    press(desk, "Sign-in cards")
    card = desk.locator(".sign-in-cards li", has_text="Zoë")
    expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
    code, password = card.locator(".code").all_inner_texts()

    phone.goto(f"{live_server.url}/sign-in/")
    phone.get_by_label("Class code").fill(code)
    press(phone, "Continue")
    phone.get_by_label("Your name").fill("zoë müller")
    phone.get_by_label("Password").fill(password)
    phone.keyboard.press("Enter")

    expect(phone.get_by_role("heading", level=1)).to_have_text("Hello, Zoë Müller")
    assert len(re.findall(rb"/Type /Page\b", desk.pdf(format="A4"))) == 2


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_axe_finds_nothing_on_the_pages_of_a_class(scheme, width, teacher, live_server, page_of):
    load_starter(read_starter(shipped("fixtures") / "starter"))
    set_up_demo(timezone.now())
    classroom, assignment = Classroom.objects.get(), Assignment.objects.get()
    classroom.teachers.add(teacher)
    make_classroom(teacher, "Year 9")
    make_classroom(teacher, "Last year", is_archived=True)
    first, *_, last = classroom.enrolments.order_by("pk")
    remove_learner(last)
    desk = page_of(teacher, width)
    desk.emulate_media(color_scheme=scheme)

    def check(path=None, page=desk):
        if path:
            page.goto(live_server.url + path)
        page.wait_for_load_state()
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        check_page(page)

    for name in "class class_settings learners learner_cards assignments results".split():
        check(url(name, classroom))
    for name in ("learner", "manage_learner"):
        check(url(name, classroom, first.learner))
    check(url("assignment", classroom, assignment))
    check(url("new_assignment", classroom))
    check(url("import_learners", classroom))
    desk.get_by_label("Paste the names").fill(NAMES)
    press(desk, "Preview")
    expect(desk.get_by_role("heading", name="Check the list")).to_be_visible()
    check()
    check(url("home"))
    desk.goto(live_server.url + url("invite"))
    press(desk, "Make a link")
    expect(desk.get_by_label("Invitation link")).to_be_visible()
    check()
    check(card_path(first.learner))
    check(card_path(last.learner))
    researcher = User.objects.create_user("researcher", name="R", role=User.Role.RESEARCHER)
    check("/", page_of(researcher, width))
