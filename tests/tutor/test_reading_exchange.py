"""A reading question takes its passage into a file, and out of it again."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from defusedxml.ElementTree import fromstring

from itembank.content import Excerpt
from itembank.exchange.passages import passage_html
from itembank.exchange.writing import FORMATS
from itembank.exporting import as_questions
from tests.cast import BRIDGE, make_classroom, make_item, make_question, make_questions, reading
from tests.itembank.exchange import read
from tests.pages import url
from tutor.desk.exchange import import_into

ODD = Excerpt("=A <b> & {b}", f'- "x; y", {{=a ~b}} ___ #### </p> \\n::\n\n{BRIDGE.text}')
HEADED = replace(BRIDGE, text=f"{BRIDGE.title}\n\n{BRIDGE.text}")


@pytest.fixture
def questions(classroom):
    make_questions(classroom.own_bank)
    make_item(classroom.own_bank)
    return as_questions(classroom.own_bank.items.order_by("pk"))


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "csv"])
def test_a_question_comes_back_with_its_passage_and_evidence(name, teacher, classroom):
    made = [reading(), reading(key="[A] <i> & B", evidence="a year. Her brother", on=ODD)]
    made += [reading(on=ODD), reading(on=HEADED)]
    for each in made:
        make_question(classroom.own_bank, each)
    make_item(classroom.own_bank)
    file = FORMATS[name].write("Year 8", as_questions(classroom.own_bank.items.order_by("pk")))
    found = read(file, "items" + FORMATS[name].suffix).questions

    *imported, gap = import_into(make_classroom(teacher, "Year 9"), found, teacher.pk)

    assert [item.version.content.wording for item in imported] == [each.wording for each in made]
    assert {each.explanation for each in found} == {""}
    assert gap.version.excerpt is None
    assert import_into(classroom, found, teacher.pk) == []


def test_a_title_that_begins_the_passage_is_written_once():
    assert passage_html(HEADED).count(HEADED.title) == 1


def test_evidence_that_is_not_in_an_imported_passage_is_left_out():
    table = b"Passage,Question,A,B,Answer,Evidence\nAna built it.,Who did?,Ana,Tom,A,page 3"

    (question,) = read(table, "items.csv").questions

    assert question.excerpt == Excerpt("Passage", "Ana built it.")


def test_canvas_gets_the_passage_once_before_its_questions(questions):
    package = ZipFile(BytesIO(FORMATS["qti"].write("T", questions)))
    quiz = fromstring(package.read(package.namelist()[1]))

    shown = [each.text for each in quiz.iterfind(".//{*}presentation/{*}material/{*}mattext")]

    assert "Her brother painted it red." in shown[1]
    assert [text[3:14] for text in shown[2:]] == ["Who built t", "Who painted", "Who opened "]
    assert "text_only_question" in [each.text for each in quiz.iterfind(".//{*}fieldentry")]


def test_an_anki_card_has_the_passage_in_front_and_the_evidence_behind(questions):
    package = ZipFile(BytesIO(FORMATS["anki"].write("T", questions[:1])))
    with closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(package.read("collection.anki2"))
        front, *_, back = collection.execute("SELECT flds FROM notes").fetchone()[0].split("\x1f")

    assert "Ana built the bridge in May." in front
    assert "mayor opened it" in back


def test_kahoot_says_that_it_has_no_place_for_a_passage(questions):
    assert FORMATS["kahoot"].left_out(questions) == [
        "The passage, which a worksheet can supply, in 3 items."
    ]


def test_a_worksheet_prints_each_passage_once_and_unmarked(desk, classroom, questions):
    make_questions(classroom.own_bank, replace(BRIDGE, text=BRIDGE.text + " Fine."))

    sheet, key = desk.get(url("worksheet", classroom)).text.split("Answer key")

    assert sheet.count("It took her a year.") == 2
    assert sheet.index("It depends") < sheet.index("It took her") < sheet.index("Who built")
    assert 'start="5"' in sheet
    assert "<mark>" not in sheet
    assert key.count("Her brother painted it") == 2
