from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from django.utils import timezone

from itembank.models import Bank
from tests.cast import DAY, MONDAY, finish, make_item, make_researcher, show, tap
from tests.tutor.exporting import make_study, take_part
from tutor.research.cohorts import Filters, cohorts_of
from tutor.research.export import package
from tutor.research.export.keeping import expire_exports
from tutor.research.models import Export, exports_folder
from tutor.research.own_data.erasing import erase_learner
from tutor.research.sharing import share, stop_sharing
from tutor.studies.enrolling import withdraw

PAGE = "export:exports"


@pytest.fixture
def researcher(classroom, teacher, learner, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    make_item(classroom.own_bank)
    tap(show(learner, classroom), True)
    share(classroom, made := make_researcher(), teacher)
    return made


@pytest.fixture
def lab(researcher, client_of):
    return client_of(researcher)


@pytest.fixture
def start(lab, researcher):
    def started(**fields):
        everything = {"cohorts": list(cohorts_of(researcher, Filters())), "formats": ["csv"]}
        response = lab.post(reverse(PAGE), everything | fields)
        return Export.objects.latest("pk") if response.status_code == 302 else response

    return started


def url(name, export):
    return reverse(f"export:{name}", args=[export.pk])


def test_a_teacher_shares_a_class_and_stops(desk, classroom, outsider, client_of):
    researcher = make_researcher()
    add = reverse("desk:share_class", args=[classroom.pk])
    stop = reverse("desk:stop_sharing", args=[classroom.pk, researcher.pk])

    assert desk.post(add, {"researcher": outsider.pk}).context["share_form"].errors
    assert client_of(outsider).post(add, {"researcher": researcher.pk}).status_code == 404
    for _ in range(2):
        page = desk.post(add, {"researcher": researcher.pk}, follow=True)

    assert "Shared with <bdi>Dr Franklin" in page.text
    assert list(cohorts_of(researcher, Filters())) == [f"class-{classroom.pk}"]
    assert client_of(outsider).post(stop).status_code == 404
    assert "No researcher can see this class" in desk.post(stop, follow=True).text
    assert not cohorts_of(researcher, Filters())


def test_only_its_researcher_downloads_an_export(lab, start, desk, client_of):
    export = start()
    assert "Cancel" in lab.get(url("progress", export)).text
    assert "under way" in start().text

    finish(export.job)

    assert url("download", export) in lab.get(url("progress", export)).text
    archive = ZipFile(BytesIO(b"".join(lab.get(url("download", export)))))
    assert len(archive.read("answers.csv").splitlines()) == 2
    assert "datapackage.json" in archive.namelist()
    other = client_of(make_researcher("other"))
    for name in ("progress", "download", "cancel", "delete"):
        assert other.post(url(name, export)).status_code == 404
        assert desk.post(url(name, export)).status_code == 403
    lab.post(url("delete", export))
    assert not list(exports_folder().iterdir())


def test_a_bad_order_is_refused_with_its_reason(start):
    assert "no longer shared" in start(cohorts=["class-999"]).text
    assert "Choose at least one" in start(formats=[]).text
    assert "before the first day" in start(since="2027-02-01", until="2027-01-01").text
    assert not Export.objects.exists()


@pytest.mark.parametrize("change", ["unshare", "withdraw", "erase"])
def test_an_export_is_revoked_when_somebody_in_it_leaves(
    change, lab, start, classroom, learner, researcher
):
    participant = take_part(make_study(researcher, Bank.objects.create(), "rating"), learner)
    finish((export := start()).job)

    {
        "unshare": lambda: stop_sharing(classroom, researcher),
        "withdraw": lambda: withdraw(participant, MONDAY),
        "erase": lambda: erase_learner(learner),
    }[change]()

    response = lab.get(url("download", export))
    assert response.status_code == 410
    assert "can no longer be downloaded" in response.text
    assert not export.file.exists()


def test_an_export_that_is_cancelled_as_it_runs_leaves_nothing(lab, start, monkeypatch):
    export = start()
    monkeypatch.setattr(package, "write_items", lambda *_: lab.post(url("cancel", export)))

    assert finish(export.job).status == "cancelled"
    assert not list(exports_folder().iterdir())


def test_old_exports_and_what_a_crash_left_are_deleted(start):
    finish((export := start()).job)
    (exports_folder() / ".unfinished-x" / "export").mkdir(parents=True)

    expire_exports(timezone.now())
    assert len(list(exports_folder().iterdir())) == 2
    expire_exports(timezone.now() + DAY)
    assert list(exports_folder().iterdir()) == [export.file]
    expire_exports(timezone.now() + 8 * DAY)
    assert not list(exports_folder().iterdir())
    assert not Export.objects.exists()
