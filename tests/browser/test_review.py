"""The review queue by keyboard and by touch."""

from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from itembank.content import Option, Role
from itembank.models import Item, Passage
from tests.browser.looking import check_page
from tests.cast import make_classroom, make_item, make_learner, show, tap
from tests.pages import url
from tutor.desk.queue import PAGE
from tutor.practice.alerts import report


@pytest.fixture
def drafts(live_server, classroom):
    fields = {"status": "draft", "stored_runners_up": [asdict(Option("by", Role.DISTRACTOR))]}
    return [
        make_item(classroom.own_bank, f"Number {n} depends [on] you.", "depend on you", **fields)
        for n in range(2 * PAGE + 5)
    ]


@pytest.fixture
def signed_in(live_server, teacher, classroom, page_of):
    def open_page(width, height, query=""):
        page = page_of(teacher, width, height)
        page.goto(live_server.url + url("items", classroom) + query)
        return page

    return open_page


def statuses():
    return "".join(
        status[0] for status in Item.objects.order_by("pk").values_list("status", flat=True)
    )


def expect_counts(page, **counts):
    for status, count in counts.items():
        expect(page.locator(f"[data-count={status}]")).to_have_text(str(count))


def test_one_key_approves_rejects_skips_edits_swaps_and_undoes(drafts, signed_in):
    page = signed_in(1200, 800)
    page.evaluate("window.neverReloaded = true")

    page.keyboard.type("arsauu")  # faster than the server answers
    expect(page.locator(".is-current")).to_contain_text("Number 1 ")
    expect_counts(page, approved=1, rejected=0)
    assert statuses()[:5] == "adddd"

    page.keyboard.press("1")
    expect(page.locator(".is-current .wrong strong").first).to_have_text("by")
    page.keyboard.press("e")
    expect(page.get_by_label("Sentence or question")).to_be_focused()
    page.keyboard.type("Surely, ")  # these letters are text, not keys
    page.get_by_label("Wrong option 1").press("Enter")
    expect_counts(page, approved=2)

    assert Item.objects.get(pk=drafts[1].pk).version.stem.startswith("Surely, Number 1")
    assert page.evaluate("window.neverReloaded")


def test_a_long_queue_is_reviewed_to_its_end_by_one_key(drafts, signed_in):
    page = signed_in(1200, 800, "?status=draft")

    for number in range(len(drafts)):
        expect(page.locator(".is-current")).to_contain_text(f"Number {number} ")
        expect(page.locator(".item").nth(min(number + 1, len(drafts) - 1))).to_be_attached()
        page.keyboard.press("a")

    expect_counts(page, draft=0, approved=len(drafts))
    assert set(statuses()) == {"a"}


def test_a_tablet_selects_decides_and_undoes_by_touch(drafts, signed_in):
    page = signed_in(768, 1024)

    for card in page.locator(".item").all()[1:3]:
        card.get_by_label("Select").check()
    page.get_by_role("button", name="Reject selected").click()
    expect_counts(page, rejected=2)
    page.get_by_role("button", name="Too easy").first.click()
    expect(page.locator(".faults")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()

    expect_counts(page, rejected=0, draft=len(drafts))
    assert set(statuses()) == {"d"}


@pytest.mark.parametrize("width", [360, 768])
def test_axe_finds_nothing_and_nothing_overflows(width, drafts, signed_in, classroom, teacher):
    text = Passage.objects.create(bank=classroom.own_bank, title="A text", text="It is up to you.")
    lead, member, rejected, answered, *_ = drafts
    lead.family.add(member)
    Item.objects.filter(pk=lead.pk).update(passage=text, doubt="look", risks={"of": 0.6, "at": 0})
    Item.objects.filter(pk=rejected.pk).update(status="rejected", reviewed_by=teacher)
    Item.objects.filter(pk=answered.pk).update(status="approved")
    showing = show(make_learner(classroom, "Ana"), classroom)
    report(showing, "unclear", tap(showing, rightly=False).answered_at)
    other = make_classroom(teacher, "Other")
    make_item(other.own_bank)
    page = signed_in(width, 900)

    page.keyboard.press("e")
    expect(page.locator(".editing")).to_be_visible()
    check_page(page)
    home = page.url.removesuffix("items/")
    for path in (
        *(f"items/{each}/" for each in ("inbox", "new", "acceptance", "banks")),
        f"items/banks/{other.own_bank_id}/",
        f"items/{answered.pk}/regrade/",
        *(f"texts/{each}/" for each in ("new", text.pk, f"{text.pk}/tap")),
    ):
        page.goto(home + path)
        check_page(page)
