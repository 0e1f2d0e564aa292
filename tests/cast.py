"""Quick ways to make what the tests need."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

from django.db import connection
from django.utils import timezone

from itembank.content import (
    GAP,
    Content,
    Excerpt,
    Kind,
    Level,
    Option,
    Practises,
    Role,
    Typing,
    Words,
)
from itembank.editing import Verdict, edit_item, set_notes, set_status
from itembank.explanations import notes_by_item
from itembank.models import Item, Passage
from itembank.quoting import with_evidence
from itembank.revisions import revised, typed_content
from itembank.storing import create_items
from jobs import turns
from jobs.control import run_here
from tutor.accounts.models import User
from tutor.classes.classrooms import save_classroom
from tutor.classes.joining import join_as_new
from tutor.classes.models import Classroom
from tutor.practice import models
from tutor.practice.answering import Tap, answer
from tutor.practice.models import Answer, Showing
from tutor.practice.sessions import practise

PASSWORD = "tall green ladder"
MARKET = Path(__file__).parent / "texts" / "market.txt"
MARKUP = '<img src=x onerror="alert(1)">'
MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)
DAY = timedelta(days=1)
BRIDGE = Excerpt(
    "The bridge",
    "Ana built the bridge in May. It took her a year.\n\n"
    "Her brother painted it red. The town’s mayor opened it.",
)


def make_teacher(username, **fields):
    return User.objects.create_user(username, PASSWORD, name=username, role="teacher", **fields)


def make_researcher(username="researcher"):
    return User.objects.create_user(username, PASSWORD, name="Dr Franklin", role="researcher")


def make_classroom(teacher, name="Year 8", **fields):
    return save_classroom(Classroom(name=name, **fields), teacher, uses_starter=True)


def make_learner(classroom, name, first_language="es"):
    return join_as_new(classroom, name=name, password=PASSWORD, first_language=first_language)


def content(text, usage=None, wrong=("of", "from", "at")):
    """`content("It depends [on] you.", "depend on you")`. The pattern is the head's."""
    before, key, after = re.split(r"\[(\w+)\]", text)
    words = Words(*usage.split()) if usage else None
    return Content(
        before + GAP + after,
        (Option(key, Role.ACCEPTED), *(Option(each, Role.DISTRACTOR) for each in wrong)),
        words and Practises(words, Words(words.head, words.key, "")),
        Level.A2,
    )


def make_item(bank, text="It depends [on] you.", usage=None, status="approved", **fields):
    item = Item(**{"bank": bank, "kind": Kind.PREPOSITION, "status": status} | fields)
    return create_items([(item, content(text, usage))])[0]


def reading(stem="Who built the bridge?", key="Ana", evidence="Ana built the bridge", on=BRIDGE):
    evidence_of_wrong = {"entity": {"similarity": 0.4}, "share": 0.3, "risk": 0.01}
    wrong = (
        Option(text, Role.DISTRACTOR, ("entity",), evidence_of_wrong)
        for text in ("Tom", "Mei", "The man who sold the town its first iron nails")
    )
    options = (Option(key, Role.ACCEPTED, ("transformation",)), *wrong)
    return Content(stem, options, level=Level.A2, excerpt=with_evidence(on, evidence))


def make_question(bank, question=None, status="approved", **fields):
    item = Item(bank=bank, kind=Kind.READING, status=status, **fields)
    return create_items([(item, question or reading())])[0]


def make_questions(bank, on=BRIDGE, **fields):
    """Three, which are stored in the reverse of their order in the text."""
    asked = [
        reading("Who opened it?", "The mayor", "mayor opened it", on),
        reading("Who painted it?", "Her brother", "Her brother painted it", on),
        reading(on=on),
    ]
    return [make_question(bank, each, **fields) for each in asked][::-1]


def make_typed(bank, stem="*___is___az", keys=(["f"], ["k", "c"]), notes=None, **typing):
    item = Item(bank=bank, kind=Kind.TYPED, status="approved")
    create_items([(item, typed_content(stem, keys, Typing(**typing)))])
    set_notes(item, notes or {})
    return item


def explanation_of(item, wrong_answer="", own_bank=None):
    notes = notes_by_item([item], own_bank)[item.pk]
    return notes.get(wrong_answer) or notes.get("")


def make_fillers(bank, count):
    return [
        make_item(bank, f"Sentence {n} rests [on] this.", f"v{n} on n{n}") for n in range(count)
    ]


def show(learner, classroom, now=None, seed=0, **options):
    now = now or timezone.now()
    today = now.astimezone(classroom.zone).date()
    _, question = practise(learner, classroom, now, today, Random(seed), **options)
    return question and Showing.objects.get(pk=question.id)


def place_of(showing, rightly):
    return [option.is_accepted for option in showing.options].index(rightly)


def tap(showing, rightly, now=None, seed=0):
    chosen = Tap(showing.pk, place_of(showing, rightly), now or timezone.now(), latency_ms=900)
    answer(showing.learner, chosen, Random(seed))
    return Answer.objects.get(pk=showing.pk)


def type_in(showing, *typed, now=None):
    given = Tap(showing.pk, None, now or timezone.now(), typed=typed)
    return answer(showing.learner, given, Random(0))


def finish(job):
    """In a test's own transaction it has no heartbeat, whose connection could not see the job."""
    seconds = None if connection.in_atomic_block else turns._HEARTBEAT_SECONDS
    with patch.object(turns, "_HEARTBEAT_SECONDS", seconds):
        run_here(job, lambda: None)
    return job


def review(item, status, bank=None):
    verdict = Verdict(status, timezone.now())
    return set_status(item, verdict, bank=bank or item.bank, seen_version_id=item.current_id)


def make_text(classroom, count, title="The market"):
    """Its later items are the better ones."""
    passage = Passage.objects.create(bank=classroom.own_bank, title=title)
    return passage, [
        make_item(passage.bank, f"Stall {n} is [on] it.", f"s{n} on it", passage=passage, quality=n)
        for n in range(count)
    ]


def explain_some(bank, count):
    for n in range(count):
        make_typed(bank, f"{'abcde'[n % 5]}{n} ___at", [["f"]], {"1: p": "Shift it."})


def work_through(learner, assignment, knows=lambda showing: True):
    shown = []
    while showing := show(learner, assignment.classroom, assignment=assignment):
        shown.append(tap(showing, knows(showing)).showing)
        assert len(shown) < 50
    return shown


def choose(learner, classroom, text, now=None):
    showing = show(learner, classroom, now)
    place = [option.text for option in showing.options].index(text)
    answer(learner, Tap(showing.pk, place, now or timezone.now()), Random(0))
    return showing


def tallies():
    kinds = ("Learner", "Week", "Usage", "Choice", "Confusion", "Mistake")
    return [sorted(getattr(models, f"{kind}Tally").objects.values_list()) for kind in kinds]


def accept_too(item, teacher, text):
    wrong = [each for each in ("of", "from", "at") if each != text]
    changed = revised(item.version.content, item.version.stem, ["on", text], wrong)
    edit_item(item, changed, bank=item.bank, seen_version_id=item.current_id, author_id=teacher.pk)
    return Item.objects.get(pk=item.pk)
