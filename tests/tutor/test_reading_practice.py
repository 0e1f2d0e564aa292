"""Reading questions as a learner meets them."""

from dataclasses import replace

from django.urls import reverse

from itembank.models import Passage
from itembank.starter import starter_bank
from tests.cast import (
    BRIDGE,
    DAY,
    MARKUP,
    MONDAY,
    make_fillers,
    make_item,
    make_question,
    make_questions,
    place_of,
    reading,
    show,
    tap,
)
from tests.pages import CARD, answer_url, class_url, url
from tutor.classes.assigning import Source, assign
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.records import answers_by, retention_pairs
from tutor.practice.state import read_progress

TOWER = replace(BRIDGE, text=BRIDGE.text + " Then they built a tower.")


def answer_all(learner, classroom, count, rightly=True, now=MONDAY, **options):
    shown = (show(learner, classroom, now, seed, **options) for seed in range(count))
    return [tap(each, rightly, now).showing for each in shown]


def items(showings):
    return [each.version.item for each in showings]


def test_the_passage_opens_first_and_its_evidence_comes_only_with_the_answer(
    phone, learner, classroom
):
    make_questions(classroom.own_bank)
    showing = show(learner, classroom)

    page = phone.get(class_url(classroom)).text
    reply = phone.post(answer_url(showing), {"choice": 0}, headers=CARD).text
    feedback, preloaded = reply.split("<template>")

    assert '<details class="passage is-start" open>' in page
    assert "<p><mark>Ana built the bridge</mark> in May." in feedback
    assert '<details class="passage">' in preloaded
    assert '<details class="passage">' in phone.get(class_url(classroom)).text
    assert "<p>Her brother painted it red." in preloaded
    assert "<mark>" not in page + preloaded
    assert phone.post(answer_url(showing), {"choice": 1}, headers=CARD).text == reply


def test_a_passages_questions_come_together_and_in_its_order(learner, classroom):
    bridge, tower = (make_questions(classroom.own_bank, each) for each in (BRIDGE, TOWER))

    shown = answer_all(learner, classroom, 6)

    assert items(shown) in (bridge + tower, tower + bridge)
    assert all(each.is_unseen for each in shown)


def test_an_assigned_texts_gaps_come_before_the_passage_that_gives_them_away(learner, classroom):
    bank = classroom.own_bank
    text = Passage.objects.create(bank=bank, title="The bridge", text=BRIDGE.text)
    bridge, tower = (make_questions(bank, each, passage=text) for each in (BRIDGE, TOWER))
    gap = make_item(bank, "Ana built the bridge [in] May.", passage=text)
    (homework,) = assign(Source("The bridge", bank.pk, text.pk), [classroom], MONDAY.date())

    shown = answer_all(learner, classroom, 7, assignment=homework)

    assert items(shown) == [gap, *bridge, *tower]
    assert show(learner, classroom, MONDAY, assignment=homework) is None


def test_an_assignment_from_a_bank_takes_passages_last_and_whole(classroom):
    bank = starter_bank()
    bridge, tower = (make_questions(bank, each) for each in (BRIDGE, TOWER))
    gaps = make_fillers(bank, 2)

    (homework,) = assign(Source("Starter", bank.pk), [classroom], MONDAY.date(), size=5)

    assert set(homework.items.all()) in ({*gaps, *bridge}, {*gaps, *tower})


def test_a_missed_question_is_not_followed_up_reviewed_or_measured(learner, classroom):
    question = make_question(classroom.own_bank)
    make_fillers(starter_bank(), 30)

    missed = answer_all(learner, classroom, 1, rightly=False)
    later = answer_all(learner, classroom, 8) + answer_all(learner, classroom, 3, now=MONDAY + DAY)

    assert items(missed) == [question]
    assert question not in items(later)
    assert missed[0].pk not in [pair.first.answer for pair in retention_pairs(answers_by(learner))]


def test_the_summary_gives_a_missed_questions_evidence_and_promises_no_more(
    phone, learner, classroom, monkeypatch
):
    monkeypatch.setattr("tutor.practice.sessions.ROUND", 1)
    make_question(classroom.own_bank)
    showing = show(learner, classroom)

    reply = phone.post(answer_url(showing), {"choice": place_of(showing, False)}, headers=CARD)

    summary = reply.text.split("<template>")[1]
    assert "Read these once more.</p>" in summary
    assert "Ana built the bridge</blockquote>" in summary


def test_a_follow_up_keeps_its_time_and_the_passage_then_goes_on(learner, classroom):
    make_item(starter_bank(), usage="depend on you")
    (missed,) = answer_all(learner, classroom, 1, rightly=False)
    for number in range(7):
        make_question(starter_bank(), reading(f"Who built bridge {number}?"))
    make_fillers(starter_bank(), 5)
    shown = answer_all(learner, classroom, 8, topic="reading")
    progress = read_progress(learner.pk)

    rebuild_learner(learner)

    (follow_up,) = [each for each in shown if each.follows_id == missed.pk]
    assert 3 <= shown.index(follow_up) + 1 <= 6
    assert [item.kind for item in items(shown)].count("reading") == 7
    assert read_progress(learner.pk).passage == progress.passage is not None


def test_the_home_page_offers_passages_only_where_there_are_some(phone, classroom):
    assert "Read a passage" not in phone.get(reverse("practice:home")).text

    make_fillers(classroom.own_bank, 3)
    make_question(starter_bank())

    assert "Read a passage" in phone.get(reverse("practice:home")).text
    assert "Who built" in phone.get(class_url(classroom), {"topic": "reading"}).text


def test_a_passage_stays_text_on_every_page_that_reports_on_it(phone, desk, learner, classroom):
    passage = replace(BRIDGE, title=MARKUP, text=f"{MARKUP} {BRIDGE.text}")
    make_question(classroom.own_bank, reading(evidence=f"{MARKUP} Ana", on=passage))
    showing = show(learner, classroom)

    pages = [
        phone.get(class_url(classroom)),
        phone.post(answer_url(showing), {"choice": place_of(showing, False)}),
        phone.get(reverse("practice:mistakes")),
        *(desk.get(url(name, classroom)) for name in ("items", "worksheet")),
    ]
    reports = [desk.get(url("results", classroom)), desk.get(url("learner", classroom, learner))]
    table = b"".join(desk.get(url("answers_csv", classroom)).streaming_content).decode()

    assert all("&lt;img" in page.text and MARKUP not in page.text for page in pages)
    assert [page.status_code for page in reports] == [200, 200]
    assert table.splitlines()[1].endswith(MARKUP.replace('"', '""') + '"')
