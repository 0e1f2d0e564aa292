"""A class: its roster, assignments, results and explanations, and a learner's own pages."""

import html
import math
import re
from datetime import timedelta
from pathlib import Path

from benchmarks.features.declaring import ANSWERS, OWN_ANSWERS, Amount, Feature, command, page
from benchmarks.features.site import Site
from itembank.models import Explanation, Item
from itembank.revisions import revised
from itembank.storing import add_version
from tutor.classes.roster_files import Pupil
from tutor.classes.rosters import import_roster

_PUPILS = Amount(30, "learners")
_EXPLAINED = Amount(50, "explanations")
_TABLES = "answers", "retention", "weeks", "missed", "confusions", "learners"
_WORDINGS = "We say “{} on”, not “{} in”.", "After “{}” comes “on”: “{} in” is wrong here."


def _roster(site: Site, count: int) -> Path:
    return site.file("roster.csv", "\n".join(["Name", *site.inputs.names(count)]))


def _roster_page(site: Site, count: int) -> None:
    classroom = site.new_class()
    teacher = site.teacher(classroom)
    with _roster(site, count).open("rb") as file, site.timed():
        preview = teacher.fetch("learners/import/", {"file": file})
        (names,) = re.findall(r'name="names" value="([^"]*)"', preview)
        form = {"names": html.unescape(names), "confirm": ""}
        teacher.fetch(teacher.fetch("learners/import/", form))
    assert classroom.enrolments.count() == count


def _roster_command(site: Site, count: int) -> None:
    command("import-roster", _roster, "--class", site.new_class().code)(site, count)


def _cards(site: Site, count: int) -> None:
    """Every sheet, with its pictures."""
    classroom = site.new_class()
    import_roster(classroom, [Pupil(*each) for each in enumerate(site.inputs.names(count))])
    teacher = site.teacher(classroom)
    with site.timed():
        for number in range(1, math.ceil(count / 50) + 1):
            sheet = teacher.fetch(f"learners/cards/?page={number}")
            for picture in re.findall(r'<img src="([^"]+/qr.svg)"', sheet):
                teacher.fetch(picture)


def _assign(site: Site, answers: int) -> None:
    form = {
        "source": f"bank-{site.classroom.own_bank_id}",
        "classrooms": site.classroom.pk,
        "due_on": site.classroom.today + timedelta(days=7),
    }
    teacher = site.teacher()
    with site.timed():
        listed = teacher.fetch("assignments/new/", form)
        assert listed.endswith("?assigned=1")
        teacher.fetch(listed)


def _round(site: Site, answers: int) -> None:
    learner = site.learner()
    with site.timed():
        for number in range(10):
            learner.tap(site.school["page"], rightly=number % 4 != 3)


def _explain(site: Site, count: int) -> None:
    """The option that nobody chose, so that the class's own mistakes still want explaining."""
    bank = site.classroom.own_bank
    explanations = (
        Explanation(bank=bank, item=item, wrong_answer="in", text=wording.format(head, head))
        for item in bank.items.select_related("current").order_by("pk")[:count]
        for head in item.version.stem.partition("_")[0].split()[-1:]
        for wording in [site.inputs.random.choice(_WORDINGS)]
    )
    Explanation.objects.bulk_create(explanations, ignore_conflicts=True)


def _suggest(site: Site, count: int) -> None:
    _explain(site, count)
    teacher = site.teacher()
    with site.timed():
        teacher.fetch("items/mistakes/")
        (job,) = re.findall(r'hx-get="([^"]+)"', teacher.fetch("items/mistakes/suggest/", {}))
        assert "Choose a suggestion" in teacher.poll(job)


def _train(site: Site, count: int) -> None:
    _explain(site, count)
    with site.timed():
        site.teacher().fetch("items/explanations/captioner/", {"action": "train"})
        site.wait_for_jobs()


def _regrade(site: Site, answers: int) -> None:
    """A wrong key in an item that half the class have answered, until their schedules follow."""
    item = Item.objects.get(pk=site.school["item"])
    old, teacher = item.version.content, site.teacher()
    add_version(item, revised(old, old.stem, ["in"], ["on", "at", "of"]))
    with site.timed():
        assert "would become right" in teacher.fetch(f"items/{item.pk}/regrade/")
        teacher.fetch(f"items/{item.pk}/regrade/", {"version": item.current_id})
        site.wait_for_jobs()


FEATURES = [
    Feature("roster_page", _PUPILS, _roster_page),
    Feature("roster_command", _PUPILS, _roster_command),
    Feature("cards_page", _PUPILS, _cards),
    Feature("assign_page", ANSWERS, _assign),
    Feature("assignment_page", ANSWERS, page("assignments/{assignment}/")),
    Feature("assignment_csv_page", ANSWERS, page("assignments/{assignment}/learners.csv")),
    Feature("results_page", ANSWERS, page("results/?period=all")),
    Feature("one_learner_page", OWN_ANSWERS, page("learners/{learner}/")),
    *(Feature(f"{table}_csv_page", ANSWERS, page(f"{table}.csv")) for table in _TABLES),
    Feature("learners_home_page", OWN_ANSWERS, page("", as_learner=True)),
    Feature("learners_mistakes_page", OWN_ANSWERS, page("mistakes/", as_learner=True)),
    Feature("learners_progress_page", OWN_ANSWERS, page("progress/", as_learner=True)),
    Feature("ten_taps_page", OWN_ANSWERS, _round),
    Feature("suggest_captions_page", _EXPLAINED, _suggest),
    Feature("train_captioner_page", _EXPLAINED, _train, by_name_at=(1, 10)),
    Feature("regrade_page", ANSWERS, _regrade),
]
