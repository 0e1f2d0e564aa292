from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from itembank.editing import edit_item
from itembank.models import Item, Passage
from itembank.starter import starter_bank
from itembank.storing import add_version
from tests.cast import (
    DAY,
    content,
    make_classroom,
    make_fillers,
    make_item,
    make_learner,
    make_text,
    review,
    show,
    tap,
    work_through,
)
from tests.pages import assigned, post_assignment, url
from tutor.classes.members import enrol
from tutor.classes.models import Assignment
from tutor.desk.inbox import inbox_cards
from tutor.practice.alerts import report
from tutor.practice.models import Answer, Showing

HOME = reverse("practice:home")


def items_of(showings):
    return {each.version.item for each in showings}


def progress(desk, assignment):
    found = desk.get(url("assignment", assignment.classroom, assignment)).context["completion"]
    return found.questions, found.finished, found.begun


def reject(item, classroom):
    review(item, "rejected", classroom.own_bank)


def test_an_assignment_is_its_texts_items_and_then_it_is_done(desk, phone, learner, classroom):
    passage, items = make_text(classroom, 2)
    make_fillers(classroom.own_bank, 3)
    assignment = assigned(desk, passage, classroom)
    assert "0 of 2 · due" in phone.get(HOME).text
    assert progress(desk, assignment) == (2, 0, 0)

    shown = work_through(learner, assignment)

    assert (items_of(shown), [each.reason for each in shown]) == (set(items), ["assigned"] * 2)
    assert progress(desk, assignment) == (2, 1, 0)
    add_version(items[0], content("This was mended [on] it."))
    assert show(learner, classroom, assignment=assignment) is None
    assert ">Done<" in phone.get(HOME).text


def test_a_whole_text_follows_its_review(desk, learner, classroom):
    passage, _ = make_text(classroom, 2)
    assignment = assigned(desk, passage, classroom)
    work_through(learner, assignment)

    later = make_item(passage.bank, passage=passage)
    assert progress(desk, assignment) == (3, 0, 1)
    reject(later, classroom)
    assert progress(desk, assignment) == (2, 1, 0)


def test_the_form_comes_with_the_text_chosen(desk, classroom):
    passage, _ = make_text(classroom, 1)
    Passage.objects.bulk_create(Passage(bank=passage.bank) for _ in range(101))

    page = desk.get(url("new_assignment", classroom), {"text": passage.pk})

    assert f'<option value="text-{passage.pk}" selected>The market' in page.text
    assert desk.get(url("new_assignment", classroom), {"text": "9" * 30}).status_code == 200


def test_a_texts_best_work_in_another_class_with_follow_ups_and_reviews(desk, teacher, classroom):
    passage, items = make_text(classroom, 12)
    similar = [
        make_item(passage.bank, f"Like {n}, number {k}, [on] it.", f"s{n} on it", is_reserve=True)
        for n in range(12)
        for k in range(2)
    ]
    other = make_classroom(teacher, "Year 9")
    learner, assignment = (
        make_learner(other, "Bo"),
        assigned(desk, passage, classroom, other, size=10),
    )

    shown = work_through(learner, assignment, knows=lambda _: Answer.objects.exists())

    (follow_up,) = [each for each in shown if each.reason == "follow-up"]
    assert items_of(shown) - items_of([follow_up]) == set(items[2:])
    assert (follow_up.version.item in similar, follow_up.match) == (True, "exact")
    assert progress(desk, assignment) == (10, 1, 0)
    (missed,) = desk.get(url("results", other)).context["missed"]
    assert missed.example.endswith("___ it.")
    assert show(learner, other) is None  # nothing else of that bank comes as new
    revisit = show(learner, other, timezone.now() + DAY)
    assert (revisit.reason, revisit.follows_id, revisit.is_unseen) == ("review", shown[0].pk, True)


def test_a_report_on_a_lent_item_reaches_the_class_that_can_mend_it(desk, teacher, classroom):
    passage, items = make_text(classroom, 1)
    other = make_classroom(teacher)
    showing = show(make_learner(other, "Bo"), other, assignment=assigned(desk, passage, other))

    report(showing, "unclear", timezone.now())

    assert [card.item for card in inbox_cards(classroom)] == items
    assert inbox_cards(other) == []
    for name in ("Cy", "Di"):
        report(
            show(make_learner(other, name), other, assignment=other.assignments.get()),
            "unclear",
            timezone.now(),
        )
    assert list(Item.objects.values_list("status", flat=True)) == ["paused"]


def test_a_bank_gives_varied_items_of_the_classs_level_and_others_next_time(desk, classroom):
    near = [make_item(starter_bank(), f"Near {n} [on] it.", f"v{n // 2} on n") for n in range(6)]
    far = make_item(starter_bank(), "Far [on] it.", "far on n")
    Item.objects.filter(pk=far.pk).update(difficulty=3)
    source = f"bank-{starter_bank().pk}"

    first, second = (set(assigned(desk, source, classroom, size=n).items.all()) for n in (3, 2))

    assert len({item.pattern_id for item in first}) == 3
    assert first | second <= set(near)
    assert not first & second


def test_a_classs_edits_stand_in_for_assigned_starter_items(desk, teacher, learner, classroom):
    kept, edited, rejected = make_fillers(starter_bank(), 3)
    assignment = assigned(desk, f"bank-{starter_bank().pk}", classroom)
    seen = {"bank": classroom.own_bank, "seen_version_id": edited.current_id}
    fork = edit_item(edited, content("Better [on] it."), **seen, author_id=teacher.pk)
    reject(rejected, classroom)

    assert items_of(work_through(learner, assignment)) == {kept, fork}
    assert progress(desk, assignment) == (2, 1, 0)


@pytest.mark.parametrize("kind", ["topic", "bank", "text"])
def test_an_adaptive_assignment_is_so_many_questions_at_each_learners_level(
    kind, desk, teacher, classroom
):
    passage, items = make_text(make_classroom(teacher), 40)
    for n, item in enumerate(items):
        Item.objects.filter(pk=item.pk).update(difficulty=n / 8 - 2.5, topic="food")
    make_fillers(classroom.own_bank, 5)
    if kind == "topic":
        classroom.banks.add(passage.bank)
    source = {"topic": "topic-food", "bank": f"bank-{passage.bank_id}", "text": passage}[kind]
    assignment = assigned(desk, source, classroom, size=13, is_adaptive="on")

    strong = work_through(make_learner(classroom, "A"), assignment)
    weak = work_through(make_learner(classroom, "B"), assignment, knows=lambda _: False)

    assert (len(strong), len(weak)) == (13, 13)
    assert items_of(strong + weak) <= set(items)
    assert strong[-1].version.item.difficulty > max(i.difficulty for i in items_of(weak))
    assert progress(desk, assignment) == (13, 2, 0)


def test_an_adaptive_assignment_repeats_items_when_it_has_too_few(desk, learner, classroom):
    passage, items = make_text(classroom, 2)
    make_fillers(classroom.own_bank, 3)

    shown = work_through(learner, assigned(desk, passage, classroom, size=5, is_adaptive="on"))

    assert (len(shown), items_of(shown)) == (5, set(items))


def test_answers_given_in_practice_or_before_joining_count(desk, teacher, learner, classroom):
    passage, _ = make_text(classroom, 2)
    other = make_classroom(teacher)
    here, there = assigned(desk, passage, classroom), assigned(desk, passage, other)
    assert [progress(desk, each) for each in (here, there)] == [(2, 0, 0)] * 2

    tap(show(learner, classroom), True)
    assert progress(desk, here) == (2, 0, 1)
    enrol(other, learner)
    assert progress(desk, there) == (2, 0, 1)
    tap(show(learner, classroom), True)
    assert [progress(desk, each) for each in (here, there)] == [(2, 1, 0)] * 2


def test_it_is_set_for_every_class_or_for_none_and_only_once(desk, teacher, classroom):
    make_item(classroom.own_bank, topic="food")

    refusal = post_assignment(desk, "topic-food", classroom, make_classroom(teacher, "Year 9"))
    assert "no approved items in “Food” for Year 9" in refusal.text
    assert not Assignment.objects.exists()

    assert assigned(desk, "topic-food", classroom) == assigned(desk, "topic-food", classroom)


def test_anothers_text_bank_or_class_cannot_be_used(desk, classroom, outsider):
    theirs = make_classroom(outsider)
    (mine, _), (passage, _) = make_text(classroom, 1), make_text(theirs, 1, "Private")

    post_assignment(desk, passage, classroom)
    post_assignment(desk, f"bank-{theirs.own_bank_id}", classroom)
    post_assignment(desk, mine, classroom, theirs)

    assert not Assignment.objects.exists()
    assert "Private" not in desk.get(url("new_assignment", classroom), {"text": passage.pk}).text


def test_a_day_ends_in_each_classs_own_zone(desk, teacher, client_of, monkeypatch):
    west, east = (make_classroom(teacher, z, time_zone=z) for z in ("America/Lima", "Asia/Tokyo"))
    passage, _ = make_text(west, 1)
    phones = [client_of(make_learner(each, "Bo")) for each in (west, east)]
    due_on = east.today + DAY
    assigned(desk, passage, west, east, due_on=due_on)
    evening = datetime(due_on.year, due_on.month, due_on.day, 20, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: evening)

    in_west, in_east = (phone.get(HOME).text for phone in phones)

    assert (">Today<" in in_west, ">Late<" in in_west, ">Late<" in in_east) == (True, False, True)
    assert "over for Asia/Tokyo" in post_assignment(desk, passage, west, east, due_on=due_on).text


def test_a_change_keeps_the_items_that_were_set(desk, phone, learner, classroom):
    passage, items = make_text(classroom, 4)
    assignment = assigned(desk, passage, classroom, size=2)
    work_through(learner, assignment)
    form = {"title": "Homework", "size": 3, "due_on": classroom.today + 9 * DAY}

    desk.post(url("assignment", classroom, assignment), form)

    assignment.refresh_from_db()
    assert (assignment.due_on, set(assignment.items.all())) == (form["due_on"], set(items[1:]))
    assert progress(desk, assignment) == (3, 0, 1)
    assert "Homework" in phone.get(HOME).text


def test_a_withdrawn_assignment_keeps_its_answers_and_asks_no_more(desk, phone, learner, classroom):
    passage, _ = make_text(classroom, 3)
    assignment = assigned(desk, passage, classroom)
    showing = show(learner, classroom, assignment=assignment)

    desk.post(url("withdraw_assignment", classroom, assignment))
    tap(showing, rightly=True)

    assert (Answer.objects.count(), Showing.objects.count()) == (1, 1)
    assert "The market" not in phone.get(HOME).text
