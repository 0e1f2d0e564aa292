import re
from dataclasses import replace
from io import BytesIO

import pytest

from generation.downloads import start_download, unfinished_download
from generation.drafting_job import draft_passage
from generation.item_files import read_item_file
from generation.language.resources import MASKED_LM, ModelStore
from generation.limits import Limits
from generation.orders import Order
from generation.passages import remove_passage, save_passage, start_drafting
from itembank.models import Bank, Item, Passage
from itembank.starter import starter_bank
from jobs.control import run_here, start_job
from jobs.models import Job
from tests.cast import MARKET, finish, make_item, review
from tests.generation.corpora import mined
from tests.generation.passages import LEAD, drafted
from tests.pages import seen, url
from tutor.desk.exchange import import_into

pytestmark = [pytest.mark.models, pytest.mark.django_db(transaction=True)]

REFERENCE = """A good harvest always depends on the weather in spring.
A good harvest often depends on the weather in spring.
The price of a ticket depends on your age.
Young children depend on their parents for food.
The soldiers depend on their guns in a war.
"""


def test_a_long_text_is_drafted_in_several_turns_and_no_sentence_twice(classroom):
    passage = drafted(classroom, MARKET.read_text(encoding="utf-8") * 4)

    fingerprints = list(passage.items.values_list("current__fingerprint", flat=True))
    assert passage.job.status == "done"
    assert passage.job.turn > 1
    assert len(set(fingerprints)) == len(fingerprints) >= 8
    assert set(passage.items.values_list("status", flat=True)) == {"draft"}


def test_a_text_that_was_added_before_says_so(classroom):
    drafted(classroom, LEAD)

    again = drafted(classroom, LEAD)

    assert not again.items.exists()
    assert "the class has them already: 1 sentence" in again.job.message


def test_a_draft_gets_a_family_by_usage_first_and_then_by_pattern(classroom, shelves, tmp_path):
    mined(shelves, tmp_path, "farming.txt", REFERENCE, "reference")
    banked = make_item(starter_bank(), "Success depends [on] hard work.", "depend on work")

    lead = drafted(classroom, LEAD).items.get(is_reserve=False)

    family = {member.version.content.sentence: member for member in lead.family.all()}
    assert len(family) == 3
    assert banked in family.values()
    (exact,) = [member for sentence, member in family.items() if "harvest" in sentence]
    assert (exact.version.usage, exact.credit) == (lead.version.usage, "farming.txt")
    assert not any("guns" in sentence for sentence in family)

    review(lead, "approved")
    assert {member.status for member in lead.family.all()} == {"approved"}


def test_removing_a_text_keeps_only_what_was_reviewed(classroom, shelves, tmp_path):
    mined(shelves, tmp_path, "farming.txt", REFERENCE, "reference")
    passage = drafted(classroom, f"{LEAD} Noor is afraid of the dark.")
    kept = passage.items.get(current__stem__contains="Noor")
    review(kept, "approved")

    remove_passage(passage)

    assert set(Item.objects.all()) == {kept, *kept.family.all()}


def test_a_missing_model_fails_the_job_with_what_to_do(classroom, settings, shelves, tmp_path):
    store = ModelStore(shelves.store.cache, {MASKED_LM.setting: str(tmp_path / "nowhere")})
    settings.SHELVES = replace(shelves, store=store)

    job = drafted(classroom, LEAD).job
    start_download()

    assert job.status == "failed"
    assert "CLOZEWISE_MASKED_LM names" in job.message
    assert finish(unfinished_download()).status == "failed"
    assert unfinished_download().message == job.message


VOCABULARY = {"kinds": ["vocabulary"], "routes": []}
BORROWING = """Could I borrow some money from you until Friday?
Students may borrow three books from the library.
She had to borrow a ladder from her neighbour.
"""


def test_a_vocabulary_draft_finds_its_family_in_a_corpus_and_the_classs_texts(
    classroom, shelves, tmp_path
):
    first, second, _ = BORROWING.splitlines()
    mined(shelves, tmp_path, "loans.txt", f"{first}\n", "reference")
    save_passage(Passage(bank=classroom.own_bank, text=f"It is quiet here. {second}"))
    secret = Passage(bank=Bank.objects.create(), text=BORROWING.splitlines()[2])
    save_passage(secret)

    passage = drafted(classroom, "Can I borrow a pen from you?", words=["borrow"], **VOCABULARY)

    lead = passage.items.get(is_reserve=False)
    credits = {member.version.content.sentence: member.credit for member in lead.family.all()}
    assert credits.items() >= {(first, "loans.txt"), (second, "one of your texts")}
    assert secret.text not in credits
    assert {member.usage for member in lead.family.all()} == {lead.usage}
    assert lead.runners_up


def test_drafts_are_stored_turn_by_turn_and_both_kinds_share_the_sentences(classroom):
    passage = Passage(bank=classroom.own_bank, text=MARKET.read_text(encoding="utf-8"))
    save_passage(passage)
    start_drafting(passage, Order(["preposition", "vocabulary"], routes=[]), banks=[])
    leads, counts = passage.items.filter(is_reserve=False), []

    run_here(passage.job, lambda: counts.append(leads.count()))

    assert 0 < counts[1] < leads.count()
    assert set(leads.values_list("kind", flat=True)) == {"preposition", "vocabulary"}
    assert len(set(leads.values_list("fingerprint"))) == leads.count()


def test_tapped_words_become_items_of_their_own_kind_or_say_why_not(desk, classroom, monkeypatch):
    monkeypatch.setattr("generation.toolkit.choose_routes", lambda *_: [])
    text = {"text": "Can I borrow a pen from Maria? It depends on you.", "practise": "tapped"}
    page = desk.post(url("new_text", classroom), text, follow=True)
    boxes = {word: box for box, word in re.findall(r'value="([\d.]+)">(\w+)', page.text)}

    desk.post(page.request["PATH_INFO"], {"word": [boxes[w] for w in ("borrow", "Maria", "on")]})

    job = finish(Passage.objects.get().job)
    leads = Item.objects.filter(is_reserve=False)
    assert {(item.kind, item.version.content.key) for item in leads} == {
        ("vocabulary", "borrow"),
        ("preposition", "on"),
    }
    assert job.message == "“Maria” was declined: it is a name."


def test_a_job_of_the_first_release_can_be_continued(classroom):
    passage = Passage.objects.create(bank=classroom.own_bank, text=LEAD)
    passage.job = start_job(draft_passage, passage=passage.pk, banks=[], language="es")
    passage.save()

    assert finish(passage.job).status == "done"
    assert passage.items.filter(is_reserve=False).count() == 1


def test_a_teachers_items_get_their_usage_suggestions_and_a_warning(desk, classroom):
    for form in (
        {"stem": "Can I [borrow] a pen from you?"},
        {"stem": "We had lunch ___ the hotel.", "accepted": "at", "wrong": ["in", "of", "zzz"]},
        {"stem": "It is [in front of] the bank.", "wrong": ["between"]},
    ):
        desk.post(url("new_item", classroom), form)
    before = seen(Item.objects.get(current__stem__contains="lunch"))

    assert finish(Job.objects.get()).status == "done"

    word, lunch, phrase = Item.objects.order_by("pk")
    assert (str(word.usage), word.doubt) == ("borrow (verb)", "")
    assert len(word.version.content.texts("distractor")) == 3
    assert (lunch.usage.key, lunch.doubt) == ("at", "“in” may be right too")
    assert lunch.risks.keys() == {"in", "of"}
    assert (phrase.usage, phrase.is_unchecked) == (None, False)
    desk.post(url("item_status", classroom, lunch), before | {"status": "approved"})
    assert Item.objects.get(pk=lunch.pk).status == "approved"


def test_imported_preposition_items_get_their_usage_and_are_not_imported_again(classroom):
    def run():
        file = BytesIO(b"Our picnic depends {=on ~of ~from} the weather.")
        return import_into(classroom, read_item_file("a.gift", file, Limits()).questions, None)

    (item,) = run()
    finish(Job.objects.get())

    item.refresh_from_db()
    assert (str(item.usage), str(item.pattern)) == ("depend on weather", "depend on")
    assert run() == []
