"""What learners read after a mistake, and what their teacher previews."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from itembank.content import Kind, Option, Role
from itembank.editing import edit_item
from itembank.models import Explanation
from tests.cast import MARKUP, content, make_fillers, make_item, make_learner, place_of, show, tap
from tests.pages import CARD, answer_url

BUILT, ON_OF = "need it, or be decided by it", "the leg of a chair"


@pytest.fixture
def item(classroom):
    return make_item(classroom.own_bank, "It depends [on] you.", "depend on you")


def post(phone, showing, choice):
    return phone.post(answer_url(showing), {"choice": choice}, headers=CARD).text


def choose(phone, showing, text):
    place = [option.text for option in showing.options].index(text)
    return post(phone, showing, place).split("<template>")[0]


def edit(item, new, teacher):
    edit_item(item, new, bank=item.bank, seen_version_id=item.current_id, author_id=teacher.pk)


def preview(desk, classroom, item):
    return desk.get(reverse("desk:item_explanations", args=[classroom.pk, item.pk])).text


def test_a_mistake_is_explained_with_a_note_only_for_that_first_language(
    item, phone, learner, classroom, client_of
):
    other = make_learner(classroom, "Bo", first_language="zh")

    feedback = choose(phone, show(learner, classroom), "of")
    others = choose(client_of(other), show(other, classroom), "of")

    assert "<strong>depend <em>on</em> something</strong>" in feedback
    assert all(part in feedback and part in others for part in (BUILT, ON_OF))
    assert "depender de" in feedback
    assert "depender de" not in others
    assert "depender de" in phone.get(reverse("practice:mistakes")).text


def test_a_right_answer_gets_nothing_built(item, phone, learner, classroom):
    assert BUILT not in choose(phone, show(learner, classroom), "on")


def test_not_knowing_gets_the_pattern_and_no_word_on_an_option(item, phone, learner, classroom):
    feedback = post(phone, show(learner, classroom), "unknown")

    assert BUILT in feedback
    assert "does not fit" not in feedback


@pytest.mark.parametrize("subject", ["item", "usage", "pattern"])
def test_a_stored_note_on_the_option_stands_alone(subject, item, phone, desk, learner, classroom):
    about = {subject: item if subject == "item" else getattr(item, subject)}
    Explanation.objects.create(bank=item.bank, wrong_answer="of", text=MARKUP + "Mine.", **about)

    pages = [
        choose(phone, show(learner, classroom), "of"),
        phone.get(reverse("practice:mistakes")).text,
    ]

    for page in pages:
        assert "Mine." in page
        assert not any(part in page for part in (BUILT, ON_OF, MARKUP))
    assert "Mine." in preview(desk, classroom, item)


def test_a_general_note_replaces_the_reason_and_gains_the_rest(item, phone, learner, classroom):
    Explanation.objects.create(bank=item.bank, pattern=item.pattern, text="Mine.", example="So.")

    feedback = choose(phone, show(learner, classroom), "of")

    assert all(part in feedback for part in ("Mine.", "So.", ON_OF))
    assert BUILT not in feedback


def test_a_reading_question_gets_nothing_built(phone, learner, classroom):
    make_item(classroom.own_bank, kind=Kind.READING)

    assert BUILT not in choose(phone, show(learner, classroom), "of")


def test_an_edit_changes_the_explanation_and_the_old_version_gets_none(
    item, phone, desk, learner, teacher, classroom
):
    showing = show(learner, classroom)
    edit(item, content("We met [in] May."), teacher)

    assert "explanation" not in post(phone, showing, place_of(showing, False))
    assert "+ a month" in preview(desk, classroom, item)
    assert BUILT not in preview(desk, classroom, item)


def test_the_summary_explains_each_mistake_in_a_fixed_number_of_queries(
    learner, classroom, client_of
):
    make_fillers(classroom.own_bank, 12)
    counts = []
    for who, right in ((learner, 8), (make_learner(classroom, "Bo"), 2)):
        for number in range(9):
            tap(show(who, classroom), number < right)
        phone, showing = client_of(who), show(who, classroom)
        with CaptureQueriesContext(connection) as queries:
            summary = post(phone, showing, place_of(showing, False)).split("<template>")[1]
        counts.append(sum("itembank_" in query["sql"] for query in queries))
        assert summary.count("does not fit here") == summary.count("<li>") > 0

    assert counts[0] == counts[1]


def test_the_preview_has_every_wrong_option_and_the_classs_languages(
    item, desk, learner, teacher, classroom
):
    old = item.version.content
    edit(item, replace(old, options=(*old.options, Option(MARKUP, Role.SPARE))), teacher)

    page = preview(desk, classroom, item)

    assert page.count(BUILT) == 4
    assert "Spanish" in page
    assert "French" not in page
    assert MARKUP not in page
    assert BUILT not in desk.get(reverse("desk:items", args=[classroom.pk])).text
