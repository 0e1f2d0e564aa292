"""A researcher, a participant and an expert, each in a browser of their own."""

from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.looking import check_page, press
from tests.cast import DAY, PASSWORD, make_researcher
from tests.studies.cast import link_of, make_families, set_up
from tutor.practice.models import Answer
from tutor.studies.models import Study
from tutor.studies.simulating import simulate

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_study_goes_from_its_form_to_a_phone_and_back_as_results(live_server, page_of, new_page):
    make_families()
    lab, phone = page_of(make_researcher()), new_page(360, 700)
    lab.goto(live_server.url)
    check_page(lab)
    press(lab, "Retention protocol")
    lab.get_by_label("Title").fill("Prepositions after two weeks")
    lab.get_by_label("A guardian must consent too").check()
    lab.get_by_label("Give feedback").uncheck()
    lab.get_by_label("Random seed").fill("7")
    press(lab, "Set up the study")
    expect(lab.get_by_text("needs 400 usages")).to_be_visible()
    check_page(lab)
    for label, number in (("Items in a session", "4"), ("Groups", "2"), ("Controls", "1")):
        lab.get_by_label(label, exact=True).fill(number)
    press(lab, "Set up the study")

    phone.goto(lab.locator("#enrolment-link").inner_text())
    check_page(phone)
    phone.get_by_label("Username").fill("ana")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_label("Your first language").select_option("es")
    phone.get_by_label("I have read this").check()
    press(phone, "Take part")
    own_page = phone.url
    phone.get_by_role("link", name="/study/guardian/").click()
    phone.get_by_label("Your name").fill("Rosa")
    phone.get_by_label("I am their parent").check()
    check_page(phone)
    press(phone, "I agree")
    expect(phone.get_by_role("status")).to_contain_text("recorded")
    phone.goto(own_page)
    press(phone, "Begin")
    for _ in range(4):
        press(phone, "on")
        expect(phone.get_by_role("heading", name="Your answer is saved.")).to_be_visible()
        press(phone, "Next")
    press(phone, "Finish")
    expect(phone.get_by_text("Come back on")).to_be_visible()
    check_page(phone)

    assert Answer.objects.filter(is_correct=True, latency_ms__isnull=False).count() == 4
    Study.objects.update(needs_guardian=False)
    simulate(Study.objects.get(), 4, timezone.now() - 20 * DAY, Random(0))
    for tab in ("Participants", "Design", "Results"):
        press(lab, tab)
        check_page(lab)
    expect(lab.locator("#retention")).to_contain_text("not enough data")
    lab.get_by_label("Include simulated").check()
    press(lab, "Show")
    expect(lab.locator("#retention circle")).to_have_count(2)
    check_page(lab)
    lab.set_viewport_size({"width": 360, "height": 700})
    check_page(lab)
    with lab.expect_download() as download:
        lab.locator("#retention").get_by_role("link").click()
    _, _, right, total, *_ = download.value.path().read_text().splitlines()[1].split(",")
    expect(lab.locator("#retention")).to_contain_text(f"{right} of {total}")


def test_an_expert_rates_an_item(live_server, page_of, client_of, teacher):
    make_families(count=1)
    study = set_up(client_of(make_researcher()), "rating", length=1)
    expert = page_of(teacher, 360)
    expert.goto(live_server.url + link_of(study))
    expert.get_by_label("I have read this").check()
    press(expert, "Take part")
    press(expert, "Go on")

    for option in ("of", "from", "at"):
        expert.get_by_role("group", name=option, exact=True).get_by_label("Obviously").check()
    expert.get_by_role("group", name="on", exact=True).get_by_label("Right").check()
    expert.get_by_label("Grades 4–6").check()
    check_page(expert)
    press(expert, "Save and go on")

    expect(expert).to_have_url(live_server.url + reverse("studies:study", args=[study.pk]))
    expect(expert.get_by_text("You have rated 1 of 1")).to_be_visible()
