"""Reading questions as a teacher asks for, reviews, edits and writes them."""

from dataclasses import replace

import pytest

from generation.drafts import Draft
from generation.keeping import approved_like, keep_drafts, not_in_bank
from itembank.content import Excerpt, Kind, Option, Role
from itembank.copying import copy_items
from itembank.models import Item, Passage, PassageCopy, stored_excerpt
from itembank.starter import starter_bank
from jobs.models import Job
from tests.cast import BRIDGE, make_classroom, make_question, make_questions, reading, review
from tests.pages import seen, undo, url
from tutor.desk.forms.items import EditForm
from tutor.desk.item_cards import Card
from tutor.desk.method_labels import option_labels

OWN = {"stem": "What colour is it?", "accepted": ["Red"], "wrong": ["Blue", "Green"]}

DRAFTED = [Kind.PREPOSITION, Kind.VOCABULARY, Kind.READING]


@pytest.fixture
def text(classroom):
    return Passage.objects.create(bank=classroom.own_bank, title=BRIDGE.title, text=BRIDGE.text)


@pytest.fixture
def draft(classroom, text):
    return make_question(classroom.own_bank, status="draft", passage=text)


def edit(desk, classroom, item, **changes):
    return desk.post(url("edit_item", classroom, item), EditForm.initial_for(item) | changes)


def stored(item):
    stored_excerpt.cache_clear()
    return Item.objects.get(pk=item.pk)


def test_one_form_asks_for_all_three_kinds_and_remembers_another_choice(desk, classroom):
    def ticked():
        return desk.get(url("new_text", classroom)).context["form"]["practise"].value()

    def send(**fields):
        return desk.post(url("new_text", classroom), {"text": BRIDGE.text} | fields)

    assert ticked() == DRAFTED
    assert "Tick at least one" in send().text
    send(practise=DRAFTED)
    send(practise=DRAFTED, words="bridge")
    assert ticked() == DRAFTED
    send(practise=["reading"])

    assert [job.state["kinds"] for job in Job.objects.order_by("pk")] == [
        ["preposition", "reading", "vocabulary"],
        ["vocabulary"],
        ["reading"],
    ]
    assert ticked() == ["reading"]


def test_a_question_is_known_by_its_passage_but_not_by_that_ones_title(text):
    renamed, other = replace(BRIDGE, title="New"), replace(BRIDGE, text=BRIDGE.text + " Fine.")
    first, *later = (Draft(Kind.READING, reading(on=e), [], 1) for e in (BRIDGE, renamed, other))

    keep_drafts(text, [first], approved_like([first], [text.bank_id]))

    assert not_in_bank([first, *later], text.bank_id) == later[1:]
    assert stored(text.items.get()).version.excerpt == first.content.excerpt


def test_a_passage_is_stored_once_and_lasts_as_long_as_a_question_on_it(desk, classroom, text):
    kept, *_ = make_questions(classroom.own_bank, status="draft", passage=text)
    make_questions(classroom.own_bank, replace(BRIDGE, title="Two"), status="draft", passage=text)
    review(kept, "approved")
    assert PassageCopy.objects.count() == 2

    desk.post(url("remove_text", classroom, text))

    assert stored(kept).version.excerpt == reading().excerpt
    assert PassageCopy.objects.count() == Item.objects.count() == 1


def test_a_fork_and_a_copy_keep_the_passage(desk, teacher, classroom):
    edit(desk, classroom, make_question(starter_bank()), stem="Who made the bridge?")
    make_question(classroom.own_bank, reading(on=replace(BRIDGE, text=BRIDGE.text + " Fine.")))
    other = make_classroom(teacher, "Year 9").own_bank
    make_question(other)

    assert [copy_items(classroom.own_bank.items.all(), other) for _ in range(2)] == [2, 0]
    assert stored(other.items.get(current__stem__contains="made")).version.excerpt == (
        reading().excerpt
    )


def test_the_card_shows_the_evidence_and_where_everything_came_from(desk, classroom, draft):
    card = desk.get(url("item", classroom, draft)).text

    assert "Ana built the bridge</blockquote>" in card
    assert "made by rearranging the sentence" in card
    assert "Another name in the text" in card
    assert "Her brother painted it red." in card


def test_the_regrade_page_shows_the_evidence(desk, classroom, draft):
    assert "built the bridge</blockquote>" in desk.get(url("regrade_item", classroom, draft)).text


def test_every_method_of_making_an_option_has_a_label_of_its_own(classroom):
    methods = "entity phrase clause event wordnet name contrast masked-lm amount feeling"
    key, question = reading().options[0], reading()
    wrong = [Option(each, Role.DISTRACTOR, (each,)) for each in methods.split()]
    item = make_question(classroom.own_bank, replace(question, options=(key, *wrong)))

    labels = {each.option.text: each.why for each in Card(item).wrong}

    assert len(set(labels.values()) - {""}) == len(wrong)
    assert labels["wordnet"] != option_labels(Kind.VOCABULARY)["wordnet"]


def test_a_grade_is_stored_undone_and_counted_by_source(desk, classroom, draft):
    def grade(value):
        return desk.post(url("grade_item", classroom, draft), seen(draft) | {"edit_needed": value})

    grade("minor")
    undo(desk, classroom, grade("major"))
    assert grade("perfect").status_code == 400
    assert (stored(draft).edit_needed, stored(draft).status) == ("minor", "draft")
    desk.post(url("item_status", classroom, draft), seen(draft) | {"status": "approved"})

    page = desk.get(url("accepted_items", classroom))

    assert [(name, kept.kept) for name, kept, _ in page.context["sources"]] == [
        ("rearranging the sentence", 1)
    ]
    assert "Minor × 1" in page.text


def test_a_starter_question_cannot_be_graded_for_everybody(desk, classroom):
    item = make_question(starter_bank(), starter_id="reading bridge 1")

    graded = desk.post(url("grade_item", classroom, item), seen(item) | {"edit_needed": "none"})

    assert graded.status_code == 404
    assert "Edit needed" not in desk.get(url("item", classroom, item)).text


def test_the_evidence_is_edited_by_quoting_and_that_can_be_undone(desk, classroom, draft):
    response = edit(desk, classroom, draft, evidence="RED.  the town's\r\nmayor")
    assert stored(draft).version.excerpt.evidence == "red. The town’s mayor"

    undo(desk, classroom, response)

    assert stored(draft).version.excerpt == reading().excerpt


@pytest.mark.parametrize(
    ("quotation", "cause"),
    [("", "Copy the words"), ("Tom built it (.*", "does not have"), ("it", "more than once")],
)
def test_a_quotation_that_marks_no_one_place_is_refused(quotation, cause, desk, classroom, draft):
    page = edit(desk, classroom, draft, stem="Who made it?", evidence=quotation).text

    assert cause in page
    assert "Who made it?" in page
    assert stored(draft).version.number == 1


def test_a_gap_in_a_question_on_a_passage_does_not_send_it_to_the_check(desk, classroom, draft):
    edit(desk, classroom, draft, stem="She built it ___ May.", accepted=["in"], wrong=["on"])

    item = stored(draft)
    assert (item.kind, item.is_unchecked, item.version.number) == ("reading", False, 2)
    assert not Job.objects.exists()


def test_a_teachers_question_shares_the_passage_of_the_texts_others(desk, classroom, text, draft):
    text.text += "\n\nPage 12"
    text.save()

    page = desk.post(
        url("new_question", classroom, text), OWN | {"evidence": "painted it red"}, follow=True
    )

    (card,) = page.context["cards"]
    assert card.item.version.excerpt.evidence == "painted it red"
    assert (card.item.passage, card.item.kind, PassageCopy.objects.count()) == (text, "reading", 1)


@pytest.mark.parametrize("day", [0, 300, 599])
def test_a_question_on_a_long_text_takes_the_part_around_its_evidence(day, desk, classroom, text):
    text.text = "\n\n".join(f"On day {n} she painted one more board." for n in range(600))
    text.save()

    desk.post(url("new_question", classroom, text), OWN | {"evidence": f"On day {day} she"})

    excerpt = Item.objects.get().version.excerpt
    assert excerpt.evidence == f"On day {day} she"
    assert 6_900 < len(excerpt.text) <= 7_000
    assert {*excerpt.paragraphs} <= {*text.text.split("\n\n")}


def test_evidence_can_run_over_paragraphs_and_a_heading_is_not_repeated():
    excerpt = Excerpt("Hi", "Hi\n\nOne. Two.\n\nThree. Four.", 9, 21)

    assert list(excerpt.around_evidence()) == [("One. ", "Two.", ""), ("", "Three.", " Four.")]
