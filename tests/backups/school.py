"""Some of every kind of data, stored by the code that users call. Its texts are model-written.

To add a kind, write a step and list it in `fill`. A step may return facts for the test to check.
"""

from dataclasses import replace

from celery import current_app
from django.test import Client
from django.utils import timezone

from generation.corpora.formats.kinds import CorpusKind
from generation.corpus_imports import add_upload
from generation.models import Captioning, WordList
from generation.passages import save_passage, set_word_list
from itembank.captions import approve_caption
from itembank.content import Role
from itembank.editing import edit_item
from itembank.models import Passage
from jobs.models import Job
from tests import cast
from tests.backups.content import retention_of
from tests.generation.corpus_samples import M2
from tests.studies import cast as studies
from tutor.accounts.invitations import invite
from tutor.accounts.models import User
from tutor.classes.assigning import Source, assign
from tutor.classes.cards import card_path
from tutor.classes.members import remove_learner
from tutor.classes.roster_files import Pupil
from tutor.classes.rosters import import_roster
from tutor.practice.alerts import report
from tutor.practice.regrading import regrade
from tutor.practice.tallying import recount_class
from tutor.research.cohorts import Filters
from tutor.research.export.keeping import start_export
from tutor.research.export.orders import Order
from tutor.research.export.schema import Format
from tutor.research.sharing import share
from tutor.studies.design.rating import Judgement, Verdict
from tutor.studies.enrolling import record_guardian
from tutor.studies.rating import rate

AWKWARD = "Quotes \" and ', a comma, \\N, a tab\t, 中文 العربية 🙂\r\n\\.\nand a last line."


def fill():
    teacher = cast.make_teacher("teacher", is_administrator=True)
    classroom = cast.make_classroom(teacher, time_zone="Europe/Madrid")
    facts = {"teacher": teacher.username, "password": cast.PASSWORD, "classroom": classroom.pk}
    for step in (people, items, answers, research, corpora, captioner):
        facts |= step(teacher, classroom) or {}
    recount_class(classroom)
    return facts | {"retention": retention_of(classroom)}


def people(teacher, classroom):
    import_roster(classroom, [Pupil(1, "Núria O’Neil", "ca", "007"), Pupil(2, "李明", "zh")])
    stays, leaves = classroom.enrolments.order_by("pk")
    remove_learner(leaves)
    invite(User.Role.RESEARCHER, "A researcher")
    Client().force_login(teacher)
    return {"card": card_path(stays.learner)}


def items(teacher, classroom):
    bank = classroom.own_bank
    passage = Passage(bank=bank, title="Awkward", text=AWKWARD, author=teacher)
    save_passage(passage)
    lead, relative = (
        cast.make_item(bank, text, "depend on weather", passage=passage)
        for text in ("It depends [on] the weather.", "Sailing depends [on] good weather.")
    )
    lead.family.add(relative)
    cast.make_item(bank, "She is good [at] chess.", status="draft")
    cast.make_questions(bank)
    cast.make_typed(bank, notes={"": "Think of the consonants."})
    approve_caption(bank, "We say “depend on”.", [(lead, "of")], teacher.pk, timezone.now())
    set_word_list(bank, WordList(name="Term 1", levels={"weather": 1, "café": 2}))


def answers(teacher, classroom):
    """Three days of them, the first for an assignment; then a report and a regrade."""
    learner = cast.make_learner(classroom, "Ana")
    source = Source("Homework", classroom.own_bank_id, Passage.objects.get().pk)
    (homework,) = assign(source, [classroom], classroom.today, size=2)
    start = timezone.now().replace(microsecond=0) - 4 * cast.DAY
    first = cast.show(learner, classroom, start, assignment=homework)
    cast.tap(first, False, start)
    for n in range(30):
        now = start + (1 + n // 10) * cast.DAY
        if (showing := cast.show(learner, classroom, now, seed=n)).is_typed:
            cast.type_in(showing, "f", "g", now=now)
        else:
            cast.tap(showing, n % 3 > 0, now)
    report(first, "two-right", timezone.now())
    item, content = first.version.item, first.version.content
    options = tuple(
        replace(each, role=Role.ACCEPTED) if each.text == first.answer.text else each
        for each in content.options
    )
    seen = {"bank": item.bank, "seen_version_id": item.current_id, "author_id": teacher.pk}
    item = edit_item(item, replace(content, options=options), **seen)
    regrade(classroom, item, teacher, timezone.now())
    # Its worker is in the middle of a turn.
    Job.objects.filter(task="practice.rebuild_learners").update(status=Job.Status.RUNNING)


def research(teacher, classroom):
    """A shared class, a study with one session sat, a rating, and an export under way."""
    researcher, lab, now = cast.make_researcher(), Client(), timezone.now()
    lab.force_login(researcher)
    share(classroom, researcher, teacher)
    study = studies.set_up(lab, **studies.SMALL, needs_guardian=True)
    phone, participant = studies.enrol(study, "participant")
    record_guardian(participant, "A guardian", now)
    studies.sit(phone, study, lambda showing: showing.pk % 2 == 0)
    rating = studies.set_up(lab, "rating", length=2)
    _, rater = studies.enrol(rating, "rater")
    item = rating.items.first()
    rate(
        rater, item, 5, [Judgement(each.id, Verdict.PLAUSIBLE, False) for each in item.options], now
    )
    start_export(researcher, Order([f"study-{study.pk}"], Filters(), [Format.CSV]))
    return {"study": study.pk}


def corpora(teacher, classroom):
    """One is counted, one is being mined, and one is only uploaded."""
    done, mined, uploaded = (
        add_upload(f"{noun}.m2", [M2.replace("weather", noun).encode()], CorpusKind.ERRORS, "es")
        for noun in ("weather", "price", "time")
    )
    cast.finish(done.job)
    current_app.tasks[mined.job.task](mined.job.pk, mined.job.turn)
    return {"upload": uploaded.job.pk}


def captioner(teacher, classroom):
    """A trained one weighs megabytes, so this is a file of its format that is not in use."""
    import torch

    from generation.captions.paper.files import write_tensors

    trained = {"model_file": "small.safetensors", "trained_at": timezone.now()}
    captioning = Captioning.objects.create(bank=classroom.own_bank, **trained)
    write_tensors(captioning.folder / captioning.model_file, {"weights": torch.arange(4.0)}, {})
