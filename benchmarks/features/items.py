"""Items in, out and through review."""

import re
from functools import partial
from pathlib import Path

from django.utils import timezone

from benchmarks.features.declaring import APPROVED, ITEMS, Amount, Feature, command, page
from benchmarks.features.site import Site, Visitor
from itembank.exchange.questions import Choice, Question
from itembank.exchange.writing import FORMATS

_QUESTIONS = Amount(100, "questions")
_IMPORTED = {
    "gift": "gift",
    "aiken": "",
    "moodle-xml": "moodle-xml",
    "csv": "csv",
    "xlsx": "kahoot",
}
_CHOICES = Choice("in", True), Choice("on", False, "Not here."), Choice("at", False)


def _questions(format_: str, site: Site, count: int) -> Path:
    stems = site.inputs.stems(count, "in")
    if format_ == "aiken":
        return site.file("quiz.txt", "".join(f"{s}\nA. in\nB. on\nANSWER: A\n\n" for s in stems))
    writer = FORMATS[_IMPORTED[format_]]
    questions = [Question(stem, _CHOICES, "It is inside.") for stem in stems]
    return site.file("quiz" + writer.suffix, writer.write("Quiz", questions))


def _upload(teacher: Visitor, path: Path, count: int) -> None:
    """The preview, and then its confirmation. The check that follows is not waited for."""
    with path.open("rb") as file:
        preview = teacher.fetch("items/import/", {"file": file})
        (digest,) = re.findall(r'name="confirm" value="(\w+)"', preview)
        file.seek(0)
        done = teacher.fetch("items/import/", {"file": file, "confirm": digest})
    assert f"Added {count:,} drafts" in done


def _import_page(format_: str, site: Site, count: int) -> None:
    teacher, path = site.teacher(site.new_class()), _questions(format_, site, count)
    with site.timed():
        _upload(teacher, path, count)


def _import_command(format_: str, site: Site, count: int) -> None:
    code = site.new_class().code
    command("import-items", partial(_questions, format_), "--class", code)(site, count)


def _check(site: Site, count: int) -> None:
    """The search of imported items for a second right answer, which approve-all waits for."""
    teacher, path = site.teacher(site.new_class()), _questions("gift", site, count)
    with site.timed():
        _upload(teacher, path, count)
        site.wait_for_jobs()


def _copy(site: Site, count: int) -> None:
    teacher = site.teacher(site.new_class())
    with site.timed():
        done = teacher.fetch(f"items/banks/{site.classroom.own_bank_id}/", {"all": ""})
    assert f"Copied {count} items" in done


def _approve_all(site: Site, count: int) -> None:
    with site.timed():
        site.teacher().fetch("items/approve-all/", {"listed_at": timezone.now().isoformat()})
    assert not site.classroom.own_bank.items.filter(status="draft").exists()


_export = partial(command, "export-items", "--class", "{code}", "--own", "-o", "items", "--format")

FEATURES = [
    *(Feature(f"import_{f}_page", _QUESTIONS, partial(_import_page, f)) for f in _IMPORTED),
    *(Feature(f"import_{f}_command", _QUESTIONS, partial(_import_command, f)) for f in _IMPORTED),
    Feature("import_and_check_page", Amount(20, "questions"), _check),
    *(
        Feature(f"export_{f}_page", APPROVED, page(f"items/export/file/?own=on&format={f}"))
        for f in FORMATS
    ),
    *(Feature(f"export_{f}_command", APPROVED, _export(f)) for f in FORMATS),
    Feature("worksheet_page", APPROVED, page("items/worksheet/?own=on")),
    Feature("review_page", ITEMS, page("items/")),
    Feature("search_page", ITEMS, page("items/?search=the+table")),
    Feature("copy_bank_page", APPROVED, _copy),
    Feature("approve_all_page", Amount(ITEMS.usual - APPROVED.usual, "drafts"), _approve_all),
]
