import json
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from itembank.content import Level, Option, Role
from itembank.editing import edit_item
from itembank.exchange.writing import FORMATS
from itembank.exporting import as_questions
from itembank.models import Explanation, Item, Passage
from itembank.starter import starter_bank
from itembank.storing import add_version
from tests.cast import (
    MARKUP,
    content,
    explanation_of,
    make_classroom,
    make_fillers,
    make_item,
    show,
    tap,
)
from tests.commands import run
from tests.itembank.exchange import read
from tutor.desk.exchange import Selection, import_into

QUIZ = """It depends {=on ~of#Not “of”. ~at ####Depend takes “on”.} you.

Which is a fruit? {=pear ~oak}

Which is a fruit? {=pear ~elm ~ash ~fir ~yew ~pine}

Cats purr. {T}
"""


def store(classroom, source=QUIZ):
    return import_into(classroom, read(source).questions, None)


def upload(desk, classroom, source=QUIZ, name="quiz.gift", **fields):
    data = source.encode() if isinstance(source, str) else source
    url = reverse("desk:import_items", args=[classroom.pk])
    fields["file"] = SimpleUploadedFile(name, data)
    return desk.post(url, fields, headers={"HX-Request": "true"})


def get(desk, name, classroom, **query):
    return desk.get(reverse(f"desk:{name}", args=[classroom.pk]), query)


def test_questions_arrive_as_drafts_with_their_explanations(classroom):
    items = store(classroom)

    assert [(item.bank, item.status, item.kind) for item in items] == [
        (classroom.own_bank, "draft", kind) for kind in ("preposition", "reading", "reading")
    ]
    assert explanation_of(items[0], "of").text == "Not “of”."
    assert explanation_of(items[0], "at").text == "Depend takes “on”."


def test_importing_again_adds_nothing_even_after_review(classroom, outsider):
    edited, rejected, _ = store(classroom, QUIZ + "\nIT DEPENDS ... YOU {~at ~of =on}")
    add_version(edited, content("It all hangs [on] the weather."))
    Item.objects.filter(pk=rejected.pk).update(status="rejected")

    assert store(classroom) == []
    assert len(store(make_classroom(outsider))) == 3


def test_the_same_options_with_another_key_are_another_question(classroom):
    assert len(store(classroom, "Pick. {=a ~b}\n\nPick. {~a =b}\n\nPick. {=A ~b}")) == 3


def test_an_import_that_fails_leaves_nothing(classroom, monkeypatch):
    def fail(*arguments, **options):
        raise OSError("The disk is full.")

    monkeypatch.setattr(Explanation.objects, "bulk_create", fail)

    with pytest.raises(OSError, match="full"):
        store(classroom)
    assert not Item.objects.exists()


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "csv", "kahoot"])
def test_importing_our_own_export_adds_nothing(name, desk, classroom):
    store(classroom, QUIZ + "\nIt differs {=from =to ~of} that.")
    make_item(starter_bank(), "Well... I rely [on] you.")
    plain = content("Look [after] it.")
    with_spare = replace(plain, options=(*plain.options, Option("by", Role.SPARE)))
    add_version(make_item(classroom.own_bank), with_spare)
    Item.objects.update(status="approved")

    exported = get(desk, "download_items", classroom, format=name).content

    plan = upload(desk, classroom, exported, "items" + FORMATS[name].suffix).context["plan"]
    assert (len(plan.new), len(plan.known)) == (0, 6)


@pytest.mark.parametrize("options", ["=pear ~oak", "=pear ~elm ~ash ~fir ~yew ~pine"])
def test_an_imported_question_can_be_practised(options, classroom, learner):
    store(classroom, f"Which is a fruit? {{{options}}}")
    Item.objects.update(status="approved")

    showing = show(learner, classroom)

    assert len(showing.options) == min(4, len(options.split()))
    assert tap(showing, rightly=True).text == "pear"


def test_nothing_is_stored_until_the_preview_is_confirmed(desk, classroom, teacher):
    store(classroom, "Which is a fruit? {=pear ~oak}")

    preview = upload(desk, classroom)
    digest = preview.context["digest"]
    upload(desk, classroom, "Another {=file ~thing}", confirm=digest)

    assert "2 to add, 1 already there, 1 skipped" in preview.text
    assert re.search("Line 7.*True/false.*Cats purr", preview.text)
    assert Item.objects.count() == 1
    assert "Added 2 drafts" in upload(desk, classroom, confirm=digest).text
    assert "in the class already" in upload(desk, classroom, confirm=digest).text
    assert Item.objects.filter(current__author=teacher).count() == 2


def test_the_preview_takes_an_encoding_and_explains_a_refusal(desk, classroom):
    polish = "Łódź leży {=w ~na} Polsce.".encode("cp1250")

    assert "Łódź leży" in upload(desk, classroom, polish, encoding="cp1250").text
    assert "Line 2: Its answer" in upload(desk, classroom, "stem,a,b,key\nQ,x,y,Z", "q.csv").text
    assert "Choose a file" in desk.post(reverse("desk:import_items", args=[classroom.pk])).text


def test_markup_in_a_question_is_shown_as_text(desk, classroom):
    source = f"{MARKUP}\nA. {MARKUP}\nB. no\nANSWER: A\n\n{MARKUP}"
    preview = upload(desk, classroom, source, "quiz.txt")
    store(classroom, source)
    Item.objects.update(status="approved")

    for page in (preview, get(desk, "worksheet", classroom)):
        assert "&lt;img src=x" in page.text
        assert MARKUP not in page.text


def test_an_export_holds_the_approved_items_that_were_chosen(desk, classroom):
    bank = classroom.own_bank
    passage = Passage.objects.create(bank=bank, title="The market", text="")
    make_item(bank, "Text [on] it.", passage=passage)
    make_item(bank, "Draft [on] it.", status="draft", passage=passage)
    make_item(bank, "Reserve [on] it.", is_reserve=True, passage=passage)
    make_item(starter_bank(), "Starter [on] it.")
    store(classroom, "// [tag:C1]\nReading? {=yes ~no}")
    Item.objects.filter(kind="reading").update(status="approved")

    def exported(**query):
        file = get(desk, "download_items", classroom, format="csv", **query)
        return [question.stem.split()[0] for question in read(file.content).questions]

    assert exported() == ["Text", "Starter", "Reading?"]
    assert exported(text=passage.pk) == ["Text"]
    assert exported(own="on") == ["Text", "Reading?"]
    assert exported(kind="preposition") == ["Text", "Starter"]
    assert exported(level=Level.C1.value) == ["Reading?"]
    named = get(desk, "download_items", classroom, text=passage.pk, format="anki")
    assert named["Content-Disposition"] == 'attachment; filename="the-market.apkg"'


def test_a_fork_is_exported_as_its_original_was(classroom, teacher):
    item = make_item(starter_bank(), usage="depend on you")
    Explanation.objects.create(bank=item.bank, pattern=item.pattern, text="Of the pattern.")
    (before,) = as_questions(Selection(classroom).items)

    edit_item(
        item,
        content("It rests [on] you."),
        {"": "Ours,\x0b\nin two lines."},
        bank=classroom.own_bank,
        seen_version_id=item.version.pk,
        author_id=teacher.pk,
    )

    (after,) = as_questions(Selection(classroom).items)
    assert (before.explanation, after.explanation) == ("Of the pattern.", "Ours, in two lines.")
    assert after.id == before.id


def test_the_export_page_says_what_a_format_leaves_out(desk, classroom):
    make_item(classroom.own_bank)
    make_item(classroom.own_bank, "Very " * 30 + "long [on] it.")

    assert "1 item, too long" in get(desk, "export_summary", classroom, format="kahoot").text
    assert "leave out" not in get(desk, "export_summary", classroom, format="gift").text


@pytest.mark.parametrize("page", ["download_items", "worksheet"])
def test_with_nothing_approved_the_page_says_so(page, desk, classroom):
    assert "There are no approved items" in get(desk, page, classroom).text


def test_the_worksheets_key_matches_its_options_every_time(desk, classroom):
    make_fillers(classroom.own_bank, 52)

    sheet = get(desk, "worksheet", classroom).text

    questions, key = sheet.split("Answer key")
    letters = re.findall(r"<b>(\w)</b> on\b", key)
    assert letters == re.findall(r"<b>(\w)</b> on\b", questions)
    assert (len(letters), set(letters)) == (50, set("ABCD"))
    assert get(desk, "worksheet", classroom).text == sheet
    assert get(desk, "worksheet", classroom, page=2).text.count('class="gap"') == 2


def test_another_teacher_reaches_neither_the_class_nor_its_texts(classroom, outsider, client_of):
    passage = Passage.objects.create(bank=classroom.own_bank, title="Private", text="")
    make_item(classroom.own_bank, "Private [on] it.", passage=passage)
    other, own_class = client_of(outsider), make_classroom(outsider)

    assert upload(other, classroom).status_code == 404
    for page in ("export_items", "export_summary", "download_items", "worksheet"):
        assert get(other, page, classroom).status_code == 404
        assert "Private" not in get(other, page, own_class, text=passage.pk).text


def test_pages_make_as_many_queries_for_many_items_as_for_few(desk, classroom):
    def counts(size):
        make_fillers(classroom.own_bank, size)
        Passage.objects.bulk_create(Passage(bank=classroom.own_bank) for _ in range(size))
        source = "\n\n".join(f"Sentence {n} rests {{=on ~of ~from ~at}} this." for n in range(size))
        with CaptureQueriesContext(connection) as queries:
            upload(desk, classroom, source)
            for page in ("export_items", "export_summary", "download_items", "worksheet"):
                get(desk, page, classroom, format="kahoot")
        return len(queries)

    assert counts(2) == counts(30)


def test_a_dry_run_needs_no_set_up(installation):
    (installation.folder / "quiz.gift").write_text(QUIZ, encoding="utf-8")

    result = installation.run("import-items", "quiz.gift", "--dry-run")

    first, *others = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, len(others)) == (0, 2)
    assert [first[name] for name in ("kind", "stem", "key", "distractors")] == [
        "preposition",
        "It depends ___ you.",
        "on",
        ["of", "at"],
    ]
    assert "Line 7: skipped (true/false)" in result.stderr
    assert not installation.data.exists()


@pytest.fixture
def code(classroom, monkeypatch):
    monkeypatch.setattr("clozewise.startup.prepare_database", lambda: None)
    return classroom.code.lower()


def test_the_commands_import_and_export_a_classs_items(code, tmp_path):
    added = [json.loads(run("import-items", "-", "--class", code, input=QUIZ).stdout) for _ in "12"]
    Item.objects.update(status="approved")

    assert added == [{"added": 3, "known": 0, "skipped": 1}, {"added": 0, "known": 3, "skipped": 1}]
    for name in FORMATS:
        result = run("export-items", "--class", code, "--format", name, "-o", tmp_path / name)
        assert "Exported 3 items" in result.stderr
        assert ("Left out" in result.stderr) == (name == "kahoot")
    printed = run("export-items", "--class", code, "--format", "gift", "--kind", "reading")
    assert len(read(printed.stdout).questions) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("import-items -", "--class"),
        ("import-items - --class NOPE", "No class has the code"),
        ("export-items --class CODE --format csv --level b2", "no approved items"),
        ("export-items --class CODE --format csv --text 99", "no text with the id 99"),
    ],
)
def test_a_command_that_fails_says_why(arguments, message, code):
    result = run(*arguments.replace("CODE", code).split(), input=QUIZ)

    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert message in result.stderr
