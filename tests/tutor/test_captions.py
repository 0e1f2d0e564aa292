"""Mistakes to explain: the page, who sees an approved caption, and the captioners' jobs."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from generation.caption_examples import examples_in
from generation.caption_jobs import start_training_job, train_captioner
from generation.models import captioning_of
from itembank.copying import copy_items
from itembank.models import Caption, Explanation, Item
from itembank.starter import starter_bank
from tests.cast import (
    MARKUP,
    explain_some,
    explanation_of,
    finish,
    make_classroom,
    make_item,
    make_learner,
    make_typed,
    review,
    show,
)
from tests.pages import CARD, answer_url, edit_form, url
from tutor.classes.assigning import Source, assign
from tutor.practice.tallying import recount_class

WHY = "We say “depend on”."


@pytest.fixture
def miss(client_of):
    """A new learner gives this answer to this item. Returns what they are told."""

    def answer(classroom, item, *given):
        learner = make_learner(classroom, f"Learner {classroom.enrolments.count()}")
        (only,) = assign(Source("One", item.bank_id), [classroom], classroom.today, size=1)
        only.items.set([item.forked_from_id or item.pk])
        showing = show(learner, classroom, assignment=only)
        texts = [option.text for option in showing.options]
        form = {"choice": texts.index(given[0])} if texts else {"choice": "typed", "typed": given}
        return client_of(learner).post(answer_url(showing), form, headers=CARD).text

    return answer


@pytest.fixture
def depends(db):
    """Two sentences with one usage, one with just its pattern, and one with another."""
    return [
        make_item(starter_bank(), text, usage)
        for text, usage in (
            ("It depends [on] you.", "depend on you"),
            ("All depends [on] you.", "depend on you"),
            ("Crops depend [on] rain.", "depend on rain"),
            ("Sit [on] it.", "sit on it"),
        )
    ]


@pytest.fixture
def approve(desk, classroom):
    def post(item, name, text=WHY, also=()):
        form = {"version": item.current_id, "name": name, "text": text}
        form["also"] = [each.current_id for each in also]
        return desk.post(url("approve_caption", classroom, item), form).text

    return post


def waiting(desk, classroom):
    return list(desk.get(url("mistakes", classroom)).context["page"])


def suggested(desk, classroom):
    waiting(desk, classroom)
    asking = desk.post(url("suggest_captions", classroom))
    job = finish(asking.context["job"])
    return desk.get(url("suggested_captions", classroom, job)).text


def test_the_commonest_unexplained_come_first_with_the_items_they_could_cover(
    desk, classroom, depends, miss
):
    fish = make_typed(classroom.own_bank, notes={"1: p": "Known."})
    miss(classroom, depends[3], "at")
    for item in (depends[0], depends[0], depends[1]):
        miss(classroom, item, "of")
    for _ in range(2):
        miss(classroom, fish, "p", "h")

    found = waiting(desk, classroom)
    recount_class(classroom)

    assert [(each.name, each.count) for each in found] == [("of", 3), ("2: h", 2), ("at", 1)]
    assert [(s.item, s.is_close) for s in found[0].similar] == [
        (depends[1], True),
        (depends[2], False),
    ]
    assert found[0].covers == 2
    assert waiting(desk, classroom) == found


def test_a_caption_reaches_only_this_class_on_the_ticked_items_after_that_mistake(
    desk, classroom, outsider, depends, miss, approve
):
    assert WHY not in miss(classroom, depends[0], "of")
    waiting(desk, classroom)

    assert "Approved for 2 items" in approve(depends[0], "of", also=[depends[1], depends[3]])

    assert not waiting(desk, classroom)
    assert [WHY in miss(classroom, item, "of") for item in depends] == [True, True, False, False]
    assert WHY not in miss(classroom, depends[0], "at") + miss(classroom, depends[0], "on")
    assert WHY not in miss(make_classroom(outsider), depends[0], "of")
    assert WHY in desk.get(url("item_explanations", classroom, depends[1])).text
    assert not classroom.own_bank.items.exists()


def test_a_caption_follows_a_fork_but_not_a_new_wording(desk, classroom, depends, miss, approve):
    miss(classroom, depends[0], "of")
    waiting(desk, classroom)
    approve(depends[0], "of")

    fork = review(depends[0], "approved", classroom.own_bank)
    desk.post(url("edit_item", classroom, fork), edit_form(fork) | {"explanation": "General."})
    assert WHY in miss(classroom, fork, "of")

    desk.post(url("edit_item", classroom, fork), edit_form(fork) | {"stem": "Get ___ the bus."})
    assert WHY not in miss(classroom, fork, "of")
    assert "Reworded since" in desk.get(url("captions", classroom)).text
    assert [each.name for each in waiting(desk, classroom)] == ["of"]
    fork.refresh_from_db()
    assert "Approved for 1 item" in approve(fork, "of", "Buses take “on”.")


def test_an_unchecked_word_covers_no_other_sentence_unless_it_is_ticked(
    desk, classroom, depends, miss
):
    classroom.is_typed = True
    classroom.save()
    miss(classroom, depends[0], "upon")

    (found,) = waiting(desk, classroom)

    assert (found.is_unchecked, found.covers, len(found.similar)) == (True, 1, 2)


def test_a_caption_is_refused_if_empty_stale_or_second(desk, classroom, depends, miss, approve):
    miss(classroom, depends[0], "of")
    waiting(desk, classroom)

    assert "Write an explanation" in approve(depends[0], "of", " \u200b")
    assert "Not saved" in approve(depends[0], "never given")
    assert MARKUP not in approve(depends[0], "of", MARKUP)
    assert "Not saved" in approve(depends[0], "of")
    assert Explanation.objects.get().text == MARKUP


def test_a_teacher_changes_narrows_and_removes_a_caption(desk, classroom, depends, miss, approve):
    miss(classroom, depends[0], "of")
    waiting(desk, classroom)
    approve(depends[0], "of", also=depends[1:3])
    caption = Caption.objects.get()
    kept = caption.explanations.get(item=depends[2])

    desk.post(url("change_caption", classroom, caption), {"text": "Better.", "kept": kept.pk})
    notes = [explanation_of(item, "of", classroom.own_bank_id) for item in depends[:3]]
    assert [note and note.text for note in notes] == [None, None, "Better."]

    desk.post(url("change_caption", classroom, caption), {"remove": 1})
    assert not Explanation.objects.exists()


def test_captions_are_not_learnt_from_or_copied_by_other_classes(
    desk, teacher, classroom, outsider, depends, miss, approve
):
    lender, other = make_classroom(teacher, "Lender"), make_classroom(outsider)
    lent = make_item(lender.own_bank)
    for item in (depends[0], lent):
        miss(classroom, item, "of")
        waiting(desk, classroom)
        approve(item, "of")

    copy_items(lender.own_bank.items.all(), other.own_bank)

    def learnt(each):
        return examples_in(each.own_bank_id, list(each.banks.values_list("pk", flat=True)))

    assert [len(learnt(each)) for each in (classroom, lender, other)] == [2, 0, 0]


def test_the_pages_make_no_more_queries_for_more_mistakes(desk, classroom, depends, miss, approve):
    def queries():
        waiting(desk, classroom)
        with CaptureQueriesContext(connection) as made:
            waiting(desk, classroom)
            desk.get(url("captions", classroom))
        return len(made)

    counts = []
    for n, items in enumerate((depends[:1], depends[2:])):
        miss(classroom, make_typed(classroom.own_bank, prompt=str(n)), "p", "h")
        for item in items:
            miss(classroom, item, "at")
            miss(classroom, item, "of")
            waiting(desk, classroom)
            approve(item, "of")
        counts.append(queries())

    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_the_default_captioner_suggests_to_the_teacher_and_never_to_a_learner(
    desk, classroom, miss
):
    item = make_typed(classroom.own_bank, "z ___at", [["f"]])
    miss(classroom, item, "p")
    explain_some(classroom.own_bank, 3)
    assert "Explain 2 more" in suggested(desk, classroom)

    explain_some(classroom.own_bank, 6)

    assert re.findall("data-suggestion>(.*?)<", suggested(desk, classroom)) == ["Shift it."]
    assert "Shift it." not in miss(classroom, item, "p").split("<template>")[0]


@pytest.mark.django_db(transaction=True)
def test_the_papers_model_trains_in_a_job_and_outlives_a_cancelled_or_failed_run(
    desk, classroom, miss
):
    bank, panel = classroom.own_bank_id, url("captioner", classroom)
    explain_some(classroom.own_bank, 20)
    start_training_job(bank, [], steps=12)
    job = finish(captioning_of(bank).job)
    model = captioning_of(bank).model_file
    assert (job.status, job.done, job.total) == ("done", 12, 12)

    assert "Cancel" in desk.post(panel, {"action": "train"}).text
    job = captioning_of(bank).job
    train_captioner(job.pk, job.turn)
    assert "was cancelled" in desk.post(panel, {"action": "cancel"}).text
    Item.objects.filter(pk__in=Item.objects.values("pk")[:17]).update(status="rejected")
    desk.post(panel, {"action": "train"})
    finish(captioning_of(bank).job)
    failed = desk.post(panel, {"action": "model"}).text

    assert re.search("at least 20.*Explain 17 more.*earlier model is kept", failed)
    assert [file.name for file in captioning_of(bank).folder.iterdir()] == [model]
    miss(classroom, make_typed(classroom.own_bank, "z ___at", [["f"]]), "p")
    assert "data-suggestion>Shift it.<" in suggested(desk, classroom)
