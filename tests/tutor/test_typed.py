"""Typed items and typed gaps, from writing them to their results."""

import re
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from itembank.copying import copy_items
from itembank.explanations import notes_on
from itembank.grimm import grimm_bank, load_grimm
from itembank.grimm_files import read_grimm
from itembank.marking import is_wrong
from itembank.models import Item
from itembank.starter import starter_bank
from tests.cast import (
    DAY,
    MARKUP,
    MONDAY,
    make_classroom,
    make_item,
    make_learner,
    make_typed,
    show,
    tap,
    type_in,
)
from tests.pages import CARD, answer_url, class_url, download, seen, url
from tutor.classes.assigning import Source, assign
from tutor.desk.forms.typed_items import TypedEditForm
from tutor.practice.calibrating import recalibrate_items
from tutor.practice.models import Answer
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.retention import Rate
from tutor.practice.state import read_progress
from tutor.practice.tallying import count_waiting_answers

NOTES = {"1: p": "P shifts.", "2: h": "Not after s."}
RELEASED_ANSWERS = """
answer_id learner_id learner first_language session_id item_id item_version kind stem usage
pattern options key chosen correct unseen reason follows_answer_id match answered_at time_zone
local_day latency_ms origin"""
RELEASED_RETENTION = """
measure learner_id learner usage pattern first_answer_id first_day check_answer_id check_day
delay_days match exposures_between check_correct"""
WRITTEN = {
    "prompt": "parler",
    "stem": r"Nous parl[ons] \[sic\] de [grey|gray].",
    "blank": ["1", "1"],
    "wrong": ["EZ", ""],
    "feedback": ["That is for vous.", ""],
}


@pytest.fixture
def fish(classroom):
    return make_typed(classroom.own_bank, notes=NOTES, prompt="*piskós", letters="þð")


@pytest.fixture
def typing_class(classroom):
    classroom.is_typed = True
    classroom.save()
    return classroom


def send(phone, showing, *typed):
    response = phone.post(answer_url(showing), {"choice": "typed", "typed": typed}, headers=CARD)
    return response.text.split("<template>")[0]


def words(html):
    return " ".join(re.sub("<[^>]+>", "", html).split())


def test_a_teacher_writes_approves_and_edits_a_typed_item_and_undoes_the_edit(desk, classroom):
    desk.post(url("new_typed_item", classroom), WRITTEN)
    item = Item.objects.get()
    desk.post(url("item_status", classroom, item), seen(item) | {"status": "approved"})
    item.refresh_from_db()
    form = TypedEditForm.initial_for(item)

    assert (item.kind, item.status, form["stem"]) == ("typed", "approved", WRITTEN["stem"])
    assert item.version.stem == "Nous parl___ [sic] de ___."
    assert notes_on(item)["1: ez"].text == "That is for vous."

    change = {"stem": "Vous parl[ez].", "wrong": ["ons"], "feedback": ["That is for nous."]}
    edited = desk.post(url("edit_item", classroom, item), form | change)
    assert list(notes_on(item)) == ["1: ons"]
    desk.post(url("undo", classroom), {"undo": re.findall('data-undo="([^"]+)"', edited.text)})
    item.refresh_from_db()
    assert TypedEditForm.initial_for(item) | {"version": 0} == form | {"version": 0}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stem": "No blank ___."}, "putting its answer in"),
        ({"stem": "An [open one"}, "has no partner"),
        ({"stem": "An [] empty one"}, "from 1 to 100"),
        ({"stem": "[a]" * 11}, "at most 10 blanks"),
        ({"stem": "[a]", "prompt": ""}, "what is asked"),
        ({"wrong": ["ONS"]}, "both right and wrong"),
        ({"blank": ["3"]}, "a blank from 1 to 2"),
        ({"feedback": [""]}, "together with why"),
    ],
)
def test_a_faulty_typed_item_is_refused_and_its_words_are_kept(change, message, desk, classroom):
    page = desk.post(url("new_typed_item", classroom), WRITTEN | change).text

    assert message in page
    assert (WRITTEN | change)["stem"] in page
    assert not Item.objects.exists()


def test_the_keys_come_only_after_the_answer_and_each_mistake_is_explained(
    phone, learner, classroom
):
    notes = {"1: nesessary": "C sounds like s.", "2: their": "That means of them."}
    make_typed(classroom.own_bank, "It is ___ ___.", [["necessary"], ["there"]], notes)
    page = phone.get(class_url(classroom)).text

    feedback = send(phone, showing := show(learner, classroom), "nesessery", "Their")

    assert page.count('name="typed"') == 2
    assert not re.search("necessary|there<|sounds like", page)
    assert (
        "Blank 1: Not “nesessery”. The answer is “necessary”. C sounds like s. "
        "Write “a” in place of “e”. "
        "Blank 2: Not “Their”. The answer is “there”. That means of them."
    ) in words(feedback)
    assert send(phone, showing, "necessary", "there") == feedback
    assert Answer.objects.get().text == "nesessery | Their"
    assert "That means of them." in phone.get(reverse("practice:mistakes")).text


@pytest.mark.parametrize(
    ("typed", "is_correct", "stored"),
    [
        ([" F\u200b", "c"], True, "F\u200b | c"),
        ([], False, ""),
        (["f\0", "☃"], False, "f\ufffd | ☃"),
        (["e" + "\u0301" * 50_000], False, "é" + "\u0301" * 199 + " | "),
        ([MARKUP, "k", "extra"], False, f"{MARKUP} | k"),
    ],
)
def test_an_odd_answer_is_marked_stored_and_shown_as_text(
    typed, is_correct, stored, fish, phone, learner, classroom, desk
):
    feedback = send(phone, show(learner, classroom), *typed)

    assert (Answer.objects.get().is_correct, Answer.objects.get().text) == (is_correct, stored)
    assert MARKUP not in feedback + desk.get(url("mistakes", classroom)).text


def test_an_answer_in_the_other_mode_is_refused(fish, phone, learner, classroom):
    assert phone.post(answer_url(show(learner, classroom)), {"choice": 0}).status_code == 400
    Item.objects.update(status="rejected")
    make_item(classroom.own_bank)
    typed = {"choice": "typed", "typed": "on"}
    assert phone.post(answer_url(show(learner, classroom)), typed).status_code == 400


def test_a_typed_item_leaves_english_ability_alone_and_replays_the_same(fish, learner, classroom):
    showing = show(learner, classroom)
    before = read_progress(learner.pk)
    type_in(showing, "p", "h")
    after = read_progress(learner.pk)

    rebuild_learner(learner)

    assert after.ability == before.ability
    assert read_progress(learner.pk) == after


def test_an_accepted_answer_is_regraded_in_a_fork_that_keeps_its_explanations(
    desk, learner, classroom, outsider
):
    item = make_typed(starter_bank(), notes=NOTES)
    other = make_classroom(outsider)
    for who, where, first in ((learner, classroom, "ph"), (make_learner(other, "Bo"), other, "ph")):
        type_in(show(who, where), first, "k")
    type_in(show(make_learner(classroom, "Cy"), classroom), "ph", "h")
    assert "2 times, in blank 1" in desk.get(url("typed_answers", classroom, item)).text

    accept = seen(item) | {"blank": 0, "answer": "ph"}
    preview = desk.post(url("accept_answer", classroom, item), accept, follow=True)
    fork = item.forks.get()
    desk.post(url("regrade_item", classroom, fork), {"version": fork.current_id})

    assert (preview.context["gained"], preview.context["lost"]) == (1, 0)
    assert [each.is_correct for each in Answer.objects.order_by("pk")] == [True, False, False]
    assert fork.version.question.keys == (("f", "ph"), ("k", "c"))
    assert notes_on(fork) == notes_on(item)
    assert not desk.get(url("mistakes", classroom)).context["page"].object_list
    assert desk.post(url("accept_answer", classroom, item), accept).status_code == 409


def test_a_copy_is_whole_and_is_made_once(fish, teacher):
    bank = make_classroom(teacher, "Other").own_bank

    assert [copy_items(Item.objects.filter(pk=fish.pk), bank) for _ in range(2)] == [1, 0]
    assert bank.items.get().version.question == fish.version.question
    assert notes_on(bank.items.get()) == notes_on(fish)


def test_typed_answers_stay_text_in_a_spreadsheet(fish, desk, learner, classroom):
    type_in(show(learner, classroom), "=1+1", "k")

    (row,) = download(desk, classroom, "answers")

    expected = {"chosen": "'=1+1 | k", "key": "f | k / c", "mode": "typed", "prompt": "*piskós"}
    assert row.items() >= expected.items()


def test_the_released_columns_keep_their_names_and_places(desk, classroom):
    released = {"answers_csv": RELEASED_ANSWERS, "retention_csv": RELEASED_RETENTION}

    for name, columns in released.items():
        header = desk.get(url(name, classroom)).getvalue().decode("utf-8-sig").splitlines()[0]
        assert header.split(",")[: len(columns.split())] == columns.split()


def test_each_export_carries_a_typed_item_or_says_that_it_cannot(fish, desk, classroom):
    make_item(classroom.own_bank)
    make_typed(classroom.own_bank, "{x} ___", [["a*}~#"]], match_case=True)

    def get(name, format_=""):
        return desk.get(url(name, classroom), {"format": format_})

    moodle = get("download_items", "moodle-xml").text
    assert "*{1:SHORTANSWER:=f~%0%p#P shifts.}is{1:SHORTANSWER:=k~=c~%0%h#Not after s.}az" in moodle
    assert r"&#123;x&#125; {1:SHORTANSWER_C:=a\*&#125;&#126;&#35;}" in moodle.replace("&amp;", "&")
    deck = ZipFile(BytesIO(get("download_items", "anki").content)).read("collection.anki2")
    assert b"*<b>f</b>is<b>k / c</b>az" in deck
    assert "f, k / c" in get("worksheet").text
    for format_ in ("gift", "qti", "kahoot", "csv"):
        assert "2 items, typed, and only Moodle XML" in get("export_summary", format_).text
    assert "is_____az" not in get("download_items", "gift").text


def test_a_typed_gap_gives_an_outline_and_never_calls_an_unchecked_word_wrong(
    typing_class, phone, learner, client_of
):
    make_item(typing_class.own_bank, "It [depends] on you.", kind="vocabulary")
    page = phone.get(class_url(typing_class)).text
    friend = make_learner(typing_class, "Bo")

    unchecked = send(phone, show(learner, typing_class), "devolves")
    listed = send(client_of(friend), show(friend, typing_class), "FROM")

    assert "Letters: 7. It starts with “d”." in words(page)
    assert "depends" not in page
    assert "The word we wanted is “depends”. You typed “devolves”." in words(unchecked)
    assert not re.search("Not “|does not fit|✗", unchecked)
    assert "Not “FROM”." in words(listed)


def test_an_assignment_can_be_typed_while_practice_is_not(classroom, learner):
    make_item(classroom.own_bank)
    source = Source("Ours", classroom.own_bank_id)
    (typed,) = assign(source, [classroom], classroom.today, size=1, is_typed=True)

    assert show(learner, classroom, assignment=typed).mode == "typed"
    assert show(learner, classroom).mode == "choice"


def test_typed_gaps_are_kept_out_of_the_headline_and_of_difficulty(desk, classroom, learner):
    for text in ("It depends [on] you.", "All depends [on] you."):
        make_item(classroom.own_bank, text, "depend on you")
    tap(show(learner, classroom, MONDAY - DAY), False, MONDAY - DAY)
    classroom.is_typed = True
    classroom.save()
    learner.showings.filter(answer=None).delete()  # one that was preloaded keeps its options
    typed = show(learner, classroom, MONDAY)
    type_in(typed, "upon", now=MONDAY)
    difficulty = typed.version.item.difficulty

    count_waiting_answers()
    recalibrate_items()
    page = desk.get(url("results", classroom), {"period": "all"}).context

    assert (page["rates"]["retention_exact"], page["rates"]["retention_typed"]) == (
        Rate(),
        Rate(0, 1),
    )
    assert "upon" in dict(page["missed"][0].wrong_choices)
    assert "upon" not in page["grid"].choices
    assert Item.objects.get(current=typed.version).difficulty == difficulty
    (pair,) = download(desk, classroom, "retention")
    assert (pair["first_mode"], pair["check_mode"]) == ("choice", "typed")


def test_grimms_law_is_off_until_a_class_switches_it_on(desk, classroom, learner, shelves):
    load_grimm(read_grimm(shelves.fixtures / "grimm"))
    assert show(learner, classroom) is None

    form = {"name": "Year 8", "level": 2, "time_zone": "UTC", "uses_grimm": "on"}
    desk.post(url("class_settings", classroom), form)

    showing = show(learner, classroom)
    assert showing.version.item.bank == grimm_bank()
    assert " > " in type_in(showing, "m").feedback.explanation.rule
    assert "model-written" in desk.get(url("grimm_items", classroom)).text
    explained = grimm_bank().explanations.exclude(wrong_answer="").select_related("item__current")
    assert len(explained) >= 163
    assert all(is_wrong(each.wrong_answer, each.item.version.question) for each in explained)


def test_an_upgrade_mends_grimms_law_in_place(db, shelves):
    shipped = read_grimm(shelves.fixtures / "grimm")
    first, second, third = shipped.words[:3]
    load_grimm(replace(shipped, words=(first, second, third)))

    load_grimm(replace(shipped, words=(first, replace(second, gloss="mended"))))

    rows = grimm_bank().items.order_by("pk").values_list("status", "current__number")
    assert list(rows) == [("approved", 1), ("approved", 2), ("retired", 1)]
