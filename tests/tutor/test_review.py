"""The review queue's pages and actions."""

import re
from dataclasses import asdict
from functools import partial

import pytest
from django.utils import timezone

from itembank.content import Option, Role
from itembank.models import Item, Passage
from itembank.starter import starter_bank
from tests import pages
from tests.cast import (
    explanation_of,
    make_classroom,
    make_fillers,
    make_item,
    make_teacher,
    review,
    show,
    tap,
)
from tests.pages import edit_form, seen, url
from tutor.desk.queue import PAGE

RUNNERS_UP = [asdict(Option(text, Role.DISTRACTOR, ("error",))) for text in ("by", "with")]


@pytest.fixture
def draft(classroom):
    fields = {"status": "draft", "stored_runners_up": RUNNERS_UP}
    return make_item(classroom.own_bank, usage="depend on you", **fields)


@pytest.fixture
def act(desk, classroom):
    def post(name, item, **fields):
        return desk.post(url(name, classroom, item), seen(item) | fields)

    return post


@pytest.fixture
def undo(desk, classroom):
    return partial(pages.undo, desk, classroom)


def listed(desk, classroom, name="items", **filters):
    return [card.item for card in desk.get(url(name, classroom), filters).context["cards"]]


def now(item):
    item = Item.objects.get(pk=item.pk)
    content = item.version.content
    return item.status, content.texts(Role.ACCEPTED), content.texts(Role.DISTRACTOR)


def test_the_queue_has_the_best_first_and_can_be_filtered_and_searched(desk, classroom):
    bank = classroom.own_bank
    text = Passage.objects.create(bank=bank, title="Cafés")
    poor = make_item(bank, "We met [at] the CAFÉ.", status="draft", quality=0.2, passage=text)
    best = make_item(bank, "It’s 100% [up] to you.", status="rejected", quality=0.9)
    word = make_item(bank, "Can I [borrow] a pen?", quality=0.5, kind="vocabulary")
    make_item(bank, "A reserve waits [for] it.", is_reserve=True)

    assert listed(desk, classroom) == [best, word, poor]
    assert (
        listed(desk, classroom, status="draft") == listed(desk, classroom, text=text.pk) == [poor]
    )
    assert listed(desk, classroom, kind="vocabulary", level=2) == [word]
    assert listed(desk, classroom, level=5) == []
    assert listed(desk, classroom, search="at the café") == [poor]
    assert listed(desk, classroom, search="it's") == listed(desk, classroom, search="%") == [best]
    assert len(listed(desk, classroom, level="x", text=10**30, after="nan_1")) == 3


def test_a_search_counts_up_to_a_limit_and_the_whole_queue_is_counted_exactly(
    desk, classroom, draft, monkeypatch
):
    monkeypatch.setattr("tutor.desk.queue.MOST_COUNTED", PAGE + 1)
    make_fillers(classroom.own_bank, PAGE + 3)

    def tabs(**filters):
        page = desk.get(url("items", classroom), filters).text
        return re.findall(r"(?:To review|Approved) <span[^>]*>([^<]+)", page)

    assert tabs() == tabs(status="draft") == ["1", f"{PAGE + 3}"]
    assert tabs(kind="preposition") == ["1", f"{PAGE + 1}+"]
    assert tabs(search="zebra") == ["0", "0"]


def test_no_item_is_passed_over_when_those_before_it_are_reviewed(desk, classroom):
    items = make_fillers(classroom.own_bank, 2 * PAGE + 1)
    classroom.items.update(status="draft", quality=1 / 3)
    found, after = [], ""

    while after is not None:
        page = desk.get(url("items", classroom), {"status": "draft", "after": after}).context
        found += [review(card.item, "approved") for card in page["cards"]]
        after = page["after"]

    assert found == items


def test_a_verdict_is_undone_with_its_family(act, undo, draft, classroom):
    member = make_item(classroom.own_bank, "Cats rely [on] us.", status="draft", is_reserve=True)
    draft.family.add(member)

    approval = act("item_status", draft, status="approved")
    assert (now(draft)[0], now(member)[0]) == ("approved", "approved")
    assert '"approved": 1, "draft": -1' in approval["HX-Trigger"]

    undo(approval)
    assert (now(draft)[0], now(member)[0]) == ("draft", "draft")


def test_a_rejection_can_be_given_a_reason_afterwards_and_still_be_undone(act, undo, draft):
    rejection = act("item_status", draft, status="rejected")
    assert "Two right answers" in rejection.text

    act("item_status", draft, status="rejected", fault="too-easy")
    assert Item.objects.get().rejected_for == "too-easy"

    undo(rejection)
    assert Item.objects.values_list("status", "rejected_for").get() == ("draft", "")


def test_a_swap_takes_the_next_candidate_and_the_old_option_waits_its_turn(act, undo, draft):
    swap = act("swap_option", draft, option=2)
    assert now(draft) == ("draft", ["on"], ["by", "from", "at"])
    undo(act("swap_option", draft, option=3))
    undo(swap)
    assert now(draft) == ("draft", ["on"], ["of", "from", "at"])

    seen_in_its_place = set()
    for _ in range(3):
        act("swap_option", draft, option=Item.objects.get().version.options[1].id)
        seen_in_its_place.add(now(draft)[2][0])
    assert seen_in_its_place == {"by", "with", "of"}


def test_an_option_that_is_also_right_is_accepted_and_never_shown(act, draft, learner, classroom):
    act("accept_option", draft, option=3)
    act("item_status", draft, status="approved")

    assert now(draft) == ("approved", ["on", "from"], ["of", "by", "at"])
    assert {option.text for option in show(learner, classroom).options} == {"on", "of", "by", "at"}


def test_the_last_wrong_option_cannot_be_accepted_or_swapped_for_nothing(act, classroom):
    item = make_item(classroom.own_bank)
    for option in (2, 3):
        act("accept_option", item, option=option)

    assert "would leave no wrong option" in act("accept_option", item, option=4).text
    assert "no other option" in act("swap_option", item, option=4).text
    assert "not one of its wrong options" in act("swap_option", item, option=1).text
    assert now(item)[2] == ["at"]


def test_an_item_is_edited_and_approved_in_one_step_and_that_is_undone(act, undo, draft):
    changes = {"accepted": ["on", "", "upon"], "wrong": ["well, of", "at"], "feedback": ["", "No."]}

    edit = act("edit_item", draft, **edit_form(draft, **changes, approve="1"))
    assert now(draft) == ("approved", ["on", "upon"], ["well, of", "at"])
    assert explanation_of(draft, "at").text == "No."

    undo(edit)
    assert now(draft) == ("draft", ["on"], ["of", "from", "at"])
    assert explanation_of(draft, "at") is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stem": "___ two ___"}, "only one gap"),
        ({"wrong": ["of", "On"]}, "both right and wrong"),
        ({"wrong": ["of", "OF"]}, "listed twice"),
        ({"wrong": [" "]}, "at least one wrong option"),
        ({"accepted": [""]}, "Give the right answer"),
    ],
)
def test_a_faulty_edit_is_explained(change, message, act, draft):
    assert message in act("edit_item", draft, **edit_form(draft, **change)).text
    assert draft.versions.count() == 1


@pytest.mark.parametrize(
    "theirs", [{"wrong": ["by"]}, {"wrong": ["of", "from", "at"], "explanation": "Theirs."}]
)
def test_two_teachers_never_overwrite_each_other(theirs, act, draft, classroom, client_of):
    colleague = make_teacher("colleague")
    classroom.teachers.add(colleague)
    stale = edit_form(draft, wrong=["under"])
    client_of(colleague).post(url("edit_item", classroom, draft), edit_form(draft, **theirs))
    as_they_left_it = now(draft)

    tries = [
        act("item_status", draft, **stale, status="approved"),
        act("swap_option", draft, **stale, option=2),
        act("edit_item", draft, **stale),
    ]

    assert all("by a colleague" in each.text for each in tries)
    assert now(draft) == as_they_left_it
    assert 'value="under"' in tries[-1].text


def test_a_colleagues_verdict_is_not_overturned_unseen_or_by_an_undo(act, undo, draft):
    stale = seen(draft)
    approval = act("item_status", draft, status="approved")
    review(draft, "rejected")

    assert "by a colleague" in act("item_status", draft, **stale, status="approved").text
    assert "Not undone" in undo(approval).text
    assert now(draft)[0] == "rejected"


def test_selected_items_are_decided_together_and_a_stale_one_is_left(desk, undo, classroom):
    items = [*make_fillers(classroom.own_bank, 2), make_item(starter_bank())]
    selected = [f"{item.pk} {item.current_id} approved" for item in items]
    review(items[0], "draft")

    done = desk.post(url("decide_items", classroom), {"selected": selected, "status": "rejected"})

    def statuses():
        return list(classroom.items.order_by("pk").values_list("status", flat=True))

    assert statuses() == ["draft", "rejected", "rejected"]
    assert done.text.count("by a colleague") == 1
    undo(done)
    assert statuses() == ["draft", "approved", "approved"]


def test_approving_all_leaves_the_doubtful_and_the_unseen_and_can_be_undone(desk, classroom):
    def draft(text, **fields):
        return make_item(classroom.own_bank, text, status="draft", **fields)

    plain, reserve = draft("Plain [on] it."), draft("Reserve [on] it.", is_reserve=True)
    plain.family.add(reserve)
    draft("Doubtful [on] it.", doubt="“at” may be right too")
    draft("Unchecked [on] it.", is_unchecked=True)
    listed_at = timezone.now().isoformat()
    draft("Newer [on] it.")

    done = desk.post(url("approve_items", classroom), {"listed_at": listed_at})
    assert set(classroom.items.filter(status="approved")) == {plain, reserve}
    assert "3 drafts are left" in done.text

    desk.post(url("approve_items", classroom), {"undo": done.context["now"].isoformat()})
    assert not classroom.items.filter(status="approved").exists()


def test_changing_a_starter_item_touches_this_class_only(act, desk, classroom, outsider):
    item = make_item(starter_bank())

    act("item_status", item, status="rejected")

    assert [each.status for each in listed(desk, classroom, "starter_items")] == ["rejected"]
    assert [each.status for each in make_classroom(outsider).items] == ["approved"]


def test_a_similar_sentence_is_removed_from_its_family_and_put_back(desk, undo, draft, classroom):
    member = make_item(classroom.own_bank, "Cats rely [on] us.", status="draft", is_reserve=True)
    draft.family.add(member)

    removal = desk.post(url("remove_relative", classroom, draft, member))

    assert ("Cats rely" in removal.text, now(member)[0]) == (False, "rejected")
    assert "Cats rely" in undo(removal).text


def test_an_item_that_was_answered_outlives_its_text_even_as_a_draft(
    act, undo, desk, classroom, learner
):
    text = Passage.objects.create(bank=classroom.own_bank)
    item = make_item(classroom.own_bank, status="draft", passage=text)
    approval = act("item_status", item, status="approved")
    tap(show(learner, classroom), rightly=True)
    undo(approval)

    desk.post(url("remove_text", classroom, text))

    assert list(classroom.items) == [item]


def test_a_question_with_no_gap_can_be_written_and_practised(act, desk, phone, classroom):
    form = {"stem": "Which is a city?", "accepted": "Lima", "wrong": ["lima", "Peru"]}
    desk.post(url("new_item", classroom), form)
    act("item_status", Item.objects.get(), status="approved")

    page = phone.get(f"/practice/classes/{classroom.pk}/").text

    assert "Choose the answer" in page
    assert 'class="gap"' not in page


def test_an_item_cannot_be_approved_before_it_has_a_wrong_option(act, desk, classroom):
    desk.post(url("new_item", classroom), {"stem": "She is good [at] maths."})

    item = Item.objects.get()
    assert (item.kind, item.version.stem) == ("preposition", "She is good ___ maths.")
    assert "no wrong option yet" in act("item_status", item, status="approved").text


def test_a_shared_banks_approved_items_are_copied_once_as_drafts(
    desk, classroom, outsider, client_of
):
    theirs = make_classroom(outsider)
    lead, other = make_fillers(theirs.own_bank, 2)
    lead.family.add(make_item(theirs.own_bank, "Cats rely [on] us.", is_reserve=True))
    lead.explanations.create(bank=theirs.own_bank, text="Why.")
    secret = make_item(theirs.own_bank, "A secret [on] it.", status="draft")
    page = url("bank", classroom, theirs.own_bank)
    assert desk.get(page).status_code == 404

    client_of(outsider).post(url("banks", theirs), {"share": ""})
    assert "secret" not in desk.get(page, {"status": "draft"}).text
    desk.post(page, {"selected": [lead.pk, secret.pk]})
    again = desk.post(page, {"all": ""})

    first, second = listed(desk, classroom, status="draft")
    assert [first.version.stem, second.version.stem] == [lead.version.stem, other.version.stem]
    assert [each.version.stem for each in first.family.all()] == ["Cats rely ___ us."]
    assert (explanation_of(first).text, first.usage) == ("Why.", lead.usage)
    assert "The class had 1 already" in again.text


def test_a_teacher_sees_what_they_keep_of_each_method(act, desk, classroom):
    items = [
        make_item(classroom.own_bank, f"Number {n} [on] it.", status="draft") for n in range(3)
    ]
    for item in items:
        for option, method in zip(item.version.stored_options[1:], "eer", strict=True):
            option["methods"] = [{"e": "error", "r": "revision"}[method]]
        item.version.save()
    act("item_status", items[0], status="approved")
    act("item_status", items[1], status="rejected", fault="too-easy")
    act("accept_option", items[2], option=2)
    act("item_status", items[2], status="approved")

    page = desk.get(url("accepted_items", classroom)).context

    assert [(kept.kept, plain.kept, kept.of) for _, kept, plain in page["kinds"]] == [(2, 1, 3)]
    assert [(name, kept.kept, kept.of) for _, name, kept in page["methods"]] == [
        ("learners’ errors", 3, 6),
        ("writers’ revisions", 2, 3),
    ]
    assert page["faults"] == [("Too easy", 1)]


def test_a_doubt_stays_until_the_item_is_checked_again(act, undo, draft):
    risks = {"of": 0.0, "from": 0.9, "at": 0.0}
    Item.objects.update(doubt="“from” may be right too", risks=risks)

    act("swap_option", draft, option=2)
    assert Item.objects.values_list("doubt", "is_unchecked").get() == (
        "“from” may be right too",
        True,
    )

    act("swap_option", draft, option=3)
    assert "from" not in [option.text for option in Item.objects.get().runners_up]


def test_an_undo_does_not_reach_past_a_colleagues_edit(act, undo, draft, classroom, client_of):
    colleague = make_teacher("colleague")
    classroom.teachers.add(colleague)
    mine = act("edit_item", draft, **edit_form(draft))
    theirs = edit_form(draft, explanation="Theirs.")
    client_of(colleague).post(url("edit_item", classroom, draft), theirs)
    undo(act("swap_option", draft, option=2))

    assert "Not undone" in undo(mine).text
    assert explanation_of(draft).text == "Theirs."


def test_a_new_key_can_change_the_kind_and_an_edited_draft_outlives_its_text(act, desk, classroom):
    text = Passage.objects.create(bank=classroom.own_bank)
    item = make_item(classroom.own_bank, usage="depend on you", status="draft", passage=text)

    act("edit_item", item, **edit_form(item, stem="Can I [borrow] it?", accepted=[]))
    desk.post(url("edit_text", classroom, text), {"text": "It is up to you now."})

    assert Item.objects.values_list("kind", "usage").get() == ("vocabulary", None)


def test_a_shared_bank_is_copied_and_never_assigned(desk, classroom, outsider, client_of):
    theirs = make_classroom(outsider, "Their class")
    make_item(theirs.own_bank)
    client_of(outsider).post(url("banks", theirs), {"share": ""})

    assert "Their class" in desk.get(url("banks", classroom)).text
    assert "Their class" not in desk.get(url("new_assignment", classroom)).text
