"""A researcher's studies, results and exports, and a learner's download of their own data."""

import re
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

from django.utils import timezone

from benchmarks.features.declaring import (
    ANSWERS,
    APPROVED,
    OWN_ANSWERS,
    Amount,
    Feature,
    command,
    page,
)
from benchmarks.features.site import Site, Visitor
from benchmarks.school import cookie_of
from itembank.starter import starter_bank
from tutor.accounts.models import User
from tutor.research.forms.protocols import FORMS
from tutor.research.sharing import share
from tutor.studies.models import Study
from tutor.studies.simulating import simulate

_PARTICIPANTS = Amount(10, "participants")
_MARKS = Amount(1_000, "learners by 50 items")
_CHOICES = {
    "retention": {},
    "comparison": {"first_source": "language:es", "second_source": "language:zh"},
    "rating": {},
}


@cache
def _researcher(site: Site) -> User:
    researcher = User.objects.create_user("researcher", role=User.Role.RESEARCHER)
    share(site.classroom, researcher, site.classroom.teachers.get())
    return researcher


def _lab(site: Site) -> Visitor:
    return Visitor(site.installation.port, cookie_of(_researcher(site)), "/research/")


def _set_up(kind: str, site: Site, items: int) -> None:
    """With the form's defaults, from the class's bank and the starter bank."""
    given = {field.name: field.value() for field in FORMS[kind](_researcher(site))}
    banks = [starter_bank().pk, site.classroom.own_bank_id]
    form = {name: value for name, value in given.items() if value not in (None, False)}
    form |= {"title": "Timed", "banks": banks, **_CHOICES[kind]}
    lab = _lab(site)
    with site.timed():
        lab.fetch(f"studies/new/{kind}/")
        study = lab.fetch(f"studies/new/{kind}/", form)
        assert study.startswith("/research/studies/"), re.findall(r"errorlist.*?</ul>", study)
        lab.fetch(study)


def _study_results(site: Site, participants: int) -> None:
    """Of the retention protocol, after all three sessions."""
    _set_up("retention", site, 0)
    study, lab = Study.objects.latest("pk"), _lab(site)
    simulate(study, participants, timezone.now() - timedelta(days=20), site.inputs.random)
    _results(lab, f"studies/{study.pk}/results/?with_simulated=on", site)


def _class_results(site: Site, answers: int) -> None:
    _results(_lab(site), f"classes/{site.classroom.pk}/", site)


def _results(lab: Visitor, path: str, site: Site) -> None:
    """A process's first visit also imports the statistics, and the median leaves that out."""
    site.times.clear()
    for _ in range(5):
        with site.timed():
            assert "<table" in lab.fetch(path)


def _export_page(site: Site, answers: int) -> None:
    lab = _lab(site)
    form = {"cohorts": f"class-{site.classroom.pk}", "formats": ["csv", "parquet", "datashop"]}
    with site.timed():
        (progress,) = re.findall(r'hx-get="([^"]+)"', lab.fetch(lab.fetch("exports/", form)))
        lab.poll(progress)
        lab.fetch(f"{progress}download/")


def _export_command(site: Site, answers: int) -> None:
    _researcher(site)
    command("export", "--class", "{code}")(site, answers)


def _marks(site: Site, learners: int) -> Path:
    rows = [site.inputs.random.choices("01", k=50) for _ in range(learners)]
    header = [f"item{number}" for number in range(50)]
    return site.file("marks.csv", "\n".join(map(",".join, [header, *rows])))


FEATURES = [
    Feature("class_research_page", ANSWERS, _class_results),
    Feature("export_answers_page", ANSWERS, _export_page),
    Feature("export_answers_command", ANSWERS, _export_command),
    Feature("own_data_page", OWN_ANSWERS, page("/your-data/download/", as_learner=True)),
    Feature("analyse_command", _MARKS, command("analyse", _marks)),
    *(Feature(f"new_{kind}_study_page", APPROVED, partial(_set_up, kind)) for kind in _CHOICES),
    Feature("study_results_page", _PARTICIPANTS, _study_results),
]
