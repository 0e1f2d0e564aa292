import json
import re
import threading
from collections import Counter
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import frictionless
import pandas as pd
import pytest
from click.testing import CliRunner
from django.db import connection
from pyarrow import parquet

from clozewise.cli import main
from itembank.content import Option, Role
from itembank.models import Bank, Item
from itembank.storing import add_version, create_items
from tests.cast import (
    DAY,
    MONDAY,
    content,
    make_classroom,
    make_item,
    make_learner,
    make_question,
    make_typed,
    show,
    tap,
    type_in,
)
from tests.tutor.exporting import (
    GUARDIAN,
    export_to,
    make_researcher,
    make_study,
    practise_for_days,
    rows_of,
    sit,
    take_part,
)
from tutor.accounts.models import User
from tutor.practice.alerts import report
from tutor.practice.models import Answer, Regrade, Showing
from tutor.practice.retention import rate_of
from tutor.research.cohorts import Filters, cohorts_of
from tutor.research.export import histories
from tutor.research.export.tables import TABLES
from tutor.research.sharing import share, stop_sharing
from tutor.studies.design.rating import Judgement
from tutor.studies.enrolling import enrol, withdraw
from tutor.studies.rating import rate

DOCS = Path(__file__).parents[2] / "docs" / "reference" / "export.md"
NAMES = ("Anastasia", "Bartholomew", "Cymbeline")


@pytest.fixture
def researcher(classroom, teacher):
    share(classroom, made := make_researcher(), teacher)
    return made


@pytest.fixture
def school(classroom, teacher, researcher, monkeypatch):
    """All three practise. Two are in a study, of whom one is late and then never comes back."""
    monkeypatch.setattr(histories, "_ANSWERS_AT_ONCE", 20)
    learners = [make_learner(classroom, name) for name in NAMES]
    practise_for_days(classroom, learners)
    bank = Bank.objects.create(name="Tests")
    study, rating = make_study(researcher, bank), make_study(researcher, bank, "rating")
    keen, late = (take_part(study, learner) for learner in learners[:2])
    sit(keen, 0, False, True)
    sit(keen, 1, True, False)
    sit(keen, 15, True, True)
    sit(late, 2, False, False)
    judgements = [Judgement(1, "right", None), Judgement(3, "plausible", True)]
    rate(take_part(rating, learners[2]), rating.items.first(), 5, judgements, MONDAY + DAY)

    other = make_classroom(teacher, "Ms Quackenbush's class")
    share(other, researcher, teacher)
    typist = make_learner(other, "Desdemona")
    other.enrolments.update(school_id="ROSTER-77")
    make_typed(other.own_bank)
    type_in(showing := show(typist, other, MONDAY), "f", "Desdemona", now=MONDAY)
    report(showing, "two-right", MONDAY)
    make_question(other.own_bank)
    tap(show(typist, other, MONDAY + DAY, topic="reading"), True, MONDAY + DAY)
    return keen, late


def errors_in(folder):
    return frictionless.validate(folder / "datapackage.json").flatten(["type", "note"])


def test_an_export_is_a_valid_data_package_whose_formats_agree(school, tmp_path):
    folder = export_to(tmp_path / "all")

    assert errors_in(folder) == []
    for name in TABLES:
        from_csv, from_parquet = (
            rows_of(folder, name),
            parquet.read_table(folder / f"{name}.parquet"),
        )
        assert len(from_csv) == len(from_parquet) > 0, name
        assert list(from_csv[0]) == from_parquet.column_names
    answers = pd.read_parquet(folder / "answers.parquet")
    transactions = pd.read_csv(folder / "datashop.tsv", sep="\t")
    assert len(answers) == Answer.objects.count()
    assert list(transactions["Correct First Attempt"]) == list(answers.correct)
    assert transactions["Time"].str.fullmatch(r"2027-01-\d\d \d\d:\d\d:\d\d").all()
    assert {"v0 on", "reading"} <= set(transactions["KC(Default)"])


def test_dates_leave_no_key_dangling(school, tmp_path):
    filters = Filters(since=(MONDAY + DAY).date(), until=(MONDAY + 3 * DAY).date())

    folder = export_to(tmp_path / "some", filters=filters, formats=["csv"])

    cohorts = cohorts_of(None, filters).values()
    assert errors_in(folder) == []
    assert len(rows_of(folder, "answers")) == sum(each.answers().count() for each in cohorts)
    assert len(rows_of(folder, "pairs")) == sum(len(list(each.pairs())) for each in cohorts) > 0
    package = json.loads((folder / "datapackage.json").read_text())
    assert package["clozewise"]["filters"]["since"] == "2027-01-05"


def test_the_docs_analysis_and_the_pairs_table_give_the_pages_retention(school, tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.DOTALL)
    folder, names = export_to(tmp_path / "all", formats=["csv"]), {}

    with chdir(folder):
        exec(code, names)

    assert len(code.splitlines()) <= 10
    assert re.findall(r"^\| `(\w+)` \| [AT]", DOCS.read_text(), re.MULTILINE) == list(TABLES)
    table = pd.read_csv(folder / "pairs.csv").query("match == 'exact'")
    assert len(names["rates"]) == 4
    for (cohort, measure), row in names["rates"].iterrows():
        pairs = cohorts_of(None, Filters())[cohort].pairs()
        expected = rate_of(p for p in pairs if (p.measure, p.match) == (measure, "exact"))
        checks = table[(table.cohort == cohort) & (table.measure == measure)].check_correct
        assert (row["sum"], row["count"]) == (expected.right, expected.total)
        assert (checks.sum(), len(checks)) == (expected.right, expected.total)


def test_each_of_a_studys_sessions_has_a_row_and_a_review_names_its_mistake(school, tmp_path):
    keen, late = school

    folder = export_to(tmp_path / "study", cohorts=[f"study-{keen.study_id}"], formats=["csv"])

    def sessions(who):
        theirs = (row for row in rows_of(folder, "sessions") if row["learner"] == who.pseudonym)
        return [(row["session_number"], row["status"], row["answers"]) for row in theirs]

    assert sessions(keen) == [("1", "on time", "2"), ("2", "on time", "2"), ("3", "on time", "2")]
    assert sessions(late) == [("1", "late", "2"), ("2", "missing", "0"), ("3", "missing", "0")]
    answers = {row["answer_id"]: row for row in rows_of(folder, "answers")}
    review = next(row for row in answers.values() if row["reason"] == "review")
    mistake = answers[review["follows_answer_id"]]
    assert (mistake["correct"], mistake["usage"]) == ("0", review["usage"])
    assert (mistake["condition"], review["condition"]) == ("set 1", "set 2")
    assert len(rows_of(folder, "study_items")) == len(rows_of(folder, "items")) == 18


def test_no_byte_of_an_export_names_anybody(school, tmp_path):
    folder = export_to(tmp_path / "all")

    written = [file.read_bytes().decode(errors="ignore") for file in folder.iterdir()]
    written += [str(parquet.read_table(file).to_pylist()) for file in folder.glob("*.parquet")]
    people = User.objects.exclude(username="teacher").values_list("name", "username")
    codes = cohorts_of(None, Filters()).values()
    secrets = [
        *(each for person in people for each in person),
        *(each.classroom.code for each in codes if each.name.startswith("class")),
        *(GUARDIAN, school[0].guardians_token, school[0].study.token),
        *("Quackenbush", "ROSTER-77", "two-right"),
    ]
    assert [each for each in secrets if each.lower() in "".join(written).lower()] == []
    assert "f | [withheld]" in [row["chosen"] for row in rows_of(folder, "answers")]
    learners = [(row["cohort"], row["learner"]) for row in rows_of(folder, "participants")]
    assert len({pseudonym for _, pseudonym in learners}) == 7  # of four people
    assert learners == sorted(
        learners, key=lambda each: ([c for c, _ in learners].index(each[0]), each)
    )
    typed = export_to(tmp_path / "typed", formats=["csv"], with_typed_text=True)
    assert "f | Desdemona" in [row["chosen"] for row in rows_of(typed, "answers")]


def test_only_those_who_consent_and_are_real_are_exported(school, classroom, researcher, tmp_path):
    keen, late = school
    withdraw(late, MONDAY + 20 * DAY)
    enrol(keen.study, make_learner(classroom, "Without a guardian"), "UTC", MONDAY)
    Answer.objects.filter(showing__learner=late.user).update(origin="simulated")
    stop_sharing(classroom.teachers.get().classes_taught.latest("pk"), researcher)

    usual = export_to(tmp_path / "usual", researcher, formats=["csv"])
    whole = export_to(tmp_path / "whole", filters=Filters(with_simulated=True), formats=["csv"])
    anothers = export_to(tmp_path / "none", make_researcher("other"), formats=["csv"])

    of_class, of_study = f"class-{classroom.pk}", f"study-{keen.study_id}"
    assert Counter(r["cohort"] for r in rows_of(usual, "answers")) == {of_class: 30, of_study: 6}
    assert len(rows_of(usual, "participants")) == 4
    assert len(rows_of(usual, "sessions")) == 2 * 3 + 3
    assert Counter(r["origin"] for r in rows_of(whole, "answers")) == {"real": 36, "simulated": 15}
    assert not any(late.pseudonym in file.read_text() for file in whole.iterdir())
    assert not any(rows_of(anothers, name) for name in TABLES)


def test_an_answers_row_is_true_to_what_was_shown(
    classroom, learner, researcher, teacher, tmp_path
):
    question = content('=1 "depends"\n[NA] café.', "depend on x", wrong=("null", "-a\tb", "'+c"))
    item = Item(bank=classroom.own_bank, kind="preposition", status="approved")
    create_items([(item, question)], teacher.pk)
    answer = tap(showing := show(learner, classroom, MONDAY), True, MONDAY)
    for was_correct in (False, True):
        Regrade.objects.create(
            answer=answer, was_correct=was_correct, version=item.version, at=MONDAY
        )

    folder = export_to(tmp_path / "one")

    (row,) = rows_of(folder, "answers")
    assert json.loads(row["options"]) == [option.text for option in showing.options]
    assert (row["chosen"], row["key"], row["chosen_option_id"]) == ("NA", "NA", "1")
    assert (row["correct"], row["correct_then"], row["latency_ms"]) == ("1", "0", "900")
    assert (row["answered_at"], row["first_language"]) == ("2027-01-04T09:00:00.000000Z", "es")
    assert rows_of(folder, "items")[0]["stem"] == "'" + question.stem
    texts = [row["text"] for row in rows_of(folder, "options")]
    assert texts == ["NA", "null", "'-a\tb", "''+c"]
    guard = json.loads((folder / "datapackage.json").read_text())["description"].split()[-4][:-1]
    assert [text[1:] if re.match(guard, text) else text for text in texts] == question.all_texts
    assert list(pd.read_parquet(folder / "options.parquet").text) == question.all_texts


def test_items_say_where_they_are_from(classroom, learner, researcher, teacher, tmp_path):
    evidence = {
        "round trip": {"pivots": {"de": {"model": "opus-de", "probability": 0.2}}},
        "error": {"language": "zh"},
        "risk": 0.01,
    }
    wrong = Option("at", Role.DISTRACTOR, ("round trip", "error"), evidence)
    item = make_item(classroom.own_bank, credit="Tatoeba")
    add_version(item, replace(item.version.content, options=(item.version.options[0], wrong)))
    tap(show(learner, classroom, MONDAY), True, MONDAY)
    Showing.objects.filter(answer=None).delete()
    add_version(item, replace(item.version.content, stem="We rely ___ it."), teacher.pk)
    tap(show(learner, classroom, MONDAY + DAY), True, MONDAY + DAY)

    folder = export_to(tmp_path / "items", formats=["csv"])

    assert [(r["source"], r["edited"], r["credit"]) for r in rows_of(folder, "items")] == [
        ("generated", "0", "Tatoeba"),
        ("generated", "1", "Tatoeba"),
    ]
    option = rows_of(folder, "options")[1]
    assert (option["pivots"], option["first_languages"]) == ('{"de":"opus-de"}', '["zh"]')
    assert json.loads(option["evidence"]) == evidence


@pytest.mark.django_db(transaction=True)
def test_learners_answer_during_an_export_and_it_does_not_see_them(
    classroom, learner, researcher, tmp_path
):
    for word in ("one", "two"):
        make_item(classroom.own_bank, f"It rests [on] {word}.")
    tap(show(learner, classroom), True)

    def answer():
        tap(show(learner, classroom), True)
        connection.close()

    def meanwhile(*progress):
        (other := threading.Thread(target=answer)).start()
        other.join(10)
        assert not other.is_alive()

    folder = export_to(tmp_path / "during", report=meanwhile, formats=["csv"])

    assert (len(rows_of(folder, "answers")), Answer.objects.count()) == (1, 3)


def test_the_command_needs_no_arguments_and_overwrites_nothing(classroom, tmp_path, monkeypatch):
    monkeypatch.setattr("clozewise.startup.prepare_database", lambda: None)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return CliRunner().invoke(main, ["export", *arguments])

    folder = Path((empty := run()).stdout.strip())

    assert "no teacher has shared" in empty.stderr
    assert errors_in(folder) == []
    for arguments, message in [
        (["-o", folder], "exists already"),
        (["-o", "a/b.zip"], "no folder"),
        (["-o", "new", "--class", classroom.code], "is not shared"),
        (["-o", "new", "--study", "9"], "no such study"),
        (["--since", "2027-02-01", "--until", "2027-01-01"], "is before"),
    ]:
        result = run(*arguments)
        assert result.exit_code
        assert message in result.stderr
    assert list(tmp_path.iterdir()) == [folder]
