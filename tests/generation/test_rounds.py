"""A text's job beside missing models, other jobs and edits."""

from dataclasses import replace

import pytest

from generation import drafting_job
from generation.drafting_job import draft_passage
from generation.language.resources import ANSWERER, MASKED_LM, ModelStore
from generation.language.sources import HubModel, NltkCorpus
from generation.orders import Order
from generation.passages import save_passage, start_drafting
from itembank.models import Item, Passage
from jobs.control import resume_job, run_here
from jobs.models import Job
from tests.cast import finish, review
from tests.generation.passages import LEAD, drafted

pytestmark = [pytest.mark.models, pytest.mark.django_db(transaction=True)]

BORROWING = "Can I borrow a pen from you?"
BRIDGE = (
    "Ana Lopez built the bridge in 1990. Tom Baker painted the bridge in 1995. "
    "Mei Chen opened a school in 2001. Omar Khan sold the mill in 2004."
)


def started(classroom, text, **order):
    passage = Passage(bank=classroom.own_bank, title="A text", text=text)
    save_passage(passage)
    start_drafting(passage, Order(**order), banks=[])
    return passage


def kinds_of(passage):
    return set(passage.items.filter(is_reserve=False).values_list("kind", flat=True))


@pytest.fixture
def without(settings, shelves, tmp_path):
    def remove(resource):
        store = ModelStore(shelves.store.cache, {resource.setting: str(tmp_path / "nowhere")})
        settings.SHELVES = replace(shelves, store=store)

    return remove


def test_prepositions_do_not_wait_for_vocabularys_download(classroom, monkeypatch):
    def download(*_):
        passage.job.refresh_from_db()
        seen.append((passage.job.queue, kinds_of(passage)))
        monkeypatch.undo()

    seen, kinds = [], ["preposition", "vocabulary"]
    monkeypatch.setattr(NltkCorpus, "locate", lambda *_: None)
    monkeypatch.setattr(NltkCorpus, "download", download)
    passage = started(
        classroom, f"{LEAD} {BORROWING}", kinds=kinds, words=["on", "borrow"], routes=[]
    )

    job = finish(passage.job)

    assert seen == [("chores", {"preposition"})]
    assert (job.status, job.message, kinds_of(passage)) == ("done", "", set(kinds))


def test_a_worker_that_cannot_see_anothers_download_makes_its_own(classroom, monkeypatch):
    def locate(*arguments):
        return real(*arguments) if Job.objects.get().queue in downloaders else None

    def download(*_):
        downloaders.append(Job.objects.get().queue)

    downloaders, real = [], HubModel.locate
    monkeypatch.setattr(HubModel, "locate", locate)
    monkeypatch.setattr(HubModel, "download", download)

    assert drafted(classroom, LEAD).job.status == "done"
    assert downloaders == ["chores", "models"]


def test_a_kind_that_cannot_be_had_gives_its_reason_and_the_others_are_kept(classroom, without):
    without(ANSWERER)

    passage = drafted(classroom, LEAD, kinds=["preposition", "reading"])

    assert (passage.job.status, kinds_of(passage)) == ("done", {"preposition"})
    assert passage.job.message.startswith("No reading items could be made. CLOZEWISE_ANSWERER")
    assert "nothing to ask" not in passage.job.message


def test_a_job_that_could_make_nothing_goes_on_once_its_model_is_there(
    classroom, without, settings, shelves
):
    without(MASKED_LM)
    passage = drafted(classroom, LEAD)
    assert passage.job.status == "failed"

    settings.SHELVES = shelves
    resume_job(passage.job)

    assert (finish(passage.job).status, kinds_of(passage)) == ("done", {"preposition"})


def test_a_translator_that_is_never_to_be_had_does_not_part_the_kinds_again(
    classroom, monkeypatch, shelves
):
    def download(*_):
        raise ConnectionError("no internet")

    def rounds():
        job, seen = started(classroom, LEAD, kinds=kinds, pivots=["chk"]).job, []
        run_here(job, lambda: seen.append(job.state.get("made")))
        assert (job.status, job.message.count("Chuukese was left out")) == ("done", 1)
        return [made for made in seen if made]

    kinds = ["preposition", "vocabulary"]
    monkeypatch.setattr(HubModel, "download", download)

    assert ["preposition"] in rounds()
    assert rounds() == []


def test_two_workers_with_the_same_sentence_store_it_once(classroom, monkeypatch):
    def let_the_other_finish(*arguments):
        monkeypatch.undo()
        made = drafting_job.draft_gaps(*arguments)
        finish(other.job)
        return made

    one, other = started(classroom, LEAD), started(classroom, LEAD)
    monkeypatch.setattr(drafting_job, "draft_gaps", let_the_other_finish)

    assert finish(one.job).status == "done"
    assert Item.objects.filter(is_reserve=False).count() == 1


def test_a_long_text_gives_way_after_a_small_part_of_it(classroom):
    long = started(classroom, "The birds sing and the sun shines.\n" * 5_000).job

    draft_passage(long.pk, 0)

    long.refresh_from_db()
    assert long.status == "waiting"
    assert 0 < long.done < 100


def test_editing_a_text_does_not_offer_its_reviewed_questions_again(classroom):
    def asked(status):
        return {item.version.stem for item in passage.items.filter(status=status)}

    passage = drafted(classroom, BRIDGE, kinds=["reading"])
    for item in passage.items.all():
        review(item, "rejected")

    passage.text += " It was sunny."
    save_passage(passage)
    start_drafting(passage, Order(["reading"]), banks=[])

    assert "the class has them already" in finish(passage.job).message
    assert asked("rejected")
    assert not asked("rejected") & asked("draft")
