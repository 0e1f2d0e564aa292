"""A shared class and two studies, and ways to read what is exported from them."""

import csv
from datetime import timedelta
from itertools import count
from random import Random

import frictionless

from tests.cast import DAY, MONDAY, make_item, place_of, show, tap
from tutor.practice.answering import Tap
from tutor.research.export.orders import Order
from tutor.research.export.package import staged_export
from tutor.studies import sitting
from tutor.studies.design.materials import Place
from tutor.studies.enrolling import enrol, record_guardian
from tutor.studies.lifecycle import set_up
from tutor.studies.models import Study
from tutor.studies.stock import read_materials

LATER = MONDAY + 40 * DAY
GUARDIAN = "Gudrun Ward"

_numbers = count()


def practise_for_days(classroom, learners):
    random = Random(1)
    for n in range(24):
        make_item(classroom.own_bank, f"Line {n} is [on] it.", f"v{n // 12} on n{n // 6}")
    for day in (0, 1, 3):
        for second, learner in enumerate(learners * 5):
            now = MONDAY + timedelta(days=day, seconds=second, microseconds=second)
            showing = show(learner, classroom, now, random.randrange(99))
            tap(showing, random.random() < 0.5, now, random.randrange(99))


def make_study(researcher, bank, kind="retention"):
    """Three sessions of two items, on six usages that no class practises."""
    design = {"length": 2, "controls": 1, "delays": [1, 14], "needs_guardian": True}
    study = Study(researcher=researcher, kind=kind, title="=Recall", seed=7, **design)
    places = []
    for family in range(1, 7 if kind == "retention" else 3):
        for part in (1, 2, 3) if kind == "retention" else (1,):
            item = make_item(bank, f"Test {next(_numbers)} is [in] it.", f"s in f{family}")
            (material,) = read_materials(bank.items.filter(pk=item.pk))
            group = 1 if family <= 2 else None
            places.append(Place(material, material.options, family, part, group, f"set {part}"))
    return set_up(study, places)


def take_part(study, learner):
    participant = enrol(study, learner, "UTC", MONDAY)
    record_guardian(participant, GUARDIAN, MONDAY)
    participant.refresh_from_db()
    return participant


def sit(participant, day, *results):
    now = MONDAY + day * DAY + timedelta(hours=1)
    for rightly in results:
        _, showing = sitting.take_up(participant, now)
        sitting.answer(participant, Tap(showing.pk, place_of(showing, rightly), now))


def export_to(target, researcher=None, report=lambda *progress: None, **order):
    with staged_export(Order(**order), researcher, target, LATER, report) as made:
        made.path.replace(target)
    return target


def rows_of(folder, table):
    with (folder / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def errors_in(folder):
    return frictionless.validate(folder / "datapackage.json").flatten(["type", "note"])
