import csv
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from io import BytesIO, StringIO
from zipfile import ZipFile

import openpyxl
import pytest
from defusedxml.ElementTree import fromstring
from hypothesis import given
from hypothesis import strategies as st

from itembank.exchange.questions import Choice, ExchangeError, Question
from itembank.exchange.writing import FORMATS
from tests.itembank.exchange import questions, written_and_read
from tests.properties import seeded


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "csv"])
@seeded(60)
@given(st.lists(questions(), min_size=1, max_size=3))
def test_what_is_written_is_read_back_whole(name, originals):
    found = written_and_read(name, originals)

    assert [replace(each, line=0, losses=()) for each in found] == originals


@seeded(30)
@given(st.lists(questions(), min_size=1, max_size=3))
def test_a_kahoot_sheet_is_read_back_with_what_it_can_hold(originals):
    originals = [each for each in originals if FORMATS["kahoot"].fits(each)] + [DEPENDS]

    found = written_and_read("kahoot", originals)

    assert [(each.stem, each.accepted, set(each.distractors)) for each in found] == [
        (each.stem, [each.key], set(each.distractors[:3])) for each in originals
    ]


DEPENDS = Question(
    "It depends ___ <you> & me.",
    (Choice("on", True), Choice("upon", True), Choice("of", False, "Not of."), Choice("at", False)),
    "Depend takes on.",
    id="7_1",
)
FORMULAS = Question("=1+1 is ___", (Choice("=2", True), Choice("-ing", False), Choice("@", False)))


def test_a_cell_that_starts_like_a_formula_stays_text():
    table = FORMATS["csv"].write("T", [FORMULAS])
    sheet = openpyxl.load_workbook(BytesIO(FORMATS["kahoot"].write("=T", [FORMULAS]))).active

    assert table.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(StringIO(table.decode())))[1][:4] == [
        "'=1+1 is ___",
        "'=2",
        "'-ing",
        "'@",
    ]
    assert (sheet["B2"].value, sheet["B9"].value) == ("=T", "=1+1 is ___")
    assert "f" not in {cell.data_type for row in sheet for cell in row}


def test_kahoot_has_its_layout_and_says_what_it_leaves_out():
    kahoot, long = FORMATS["kahoot"], replace(DEPENDS, stem="x" * 121)

    sheet = openpyxl.load_workbook(BytesIO(kahoot.write("T", [long, DEPENDS]))).active

    _, stem, *options, seconds, key = (cell.value for cell in sheet[9])
    assert (sheet["B8"].value, sheet.max_row) == ("Question - max 120 characters", 9)
    assert (stem, options[key - 1], seconds) == (DEPENDS.stem, "on", 20)
    assert [line[:30] for line in kahoot.left_out([long, DEPENDS])] == [
        "1 item, too long for Kahoot, w",
        "Right answers after the first,",
        "Explanations, in 1 item.",
    ]
    with pytest.raises(ExchangeError, match="too long for Kahoot"):
        kahoot.write("T", [long])


def test_the_qti_package_scores_the_key_and_links_its_feedback():
    package = ZipFile(BytesIO(FORMATS["qti"].write('Year "8"', [DEPENDS])))

    resource = fromstring(package.read("imsmanifest.xml")).find(".//{*}resource")
    (item,) = fromstring(package.read(resource[0].get("href"))).iterfind(".//{*}item")
    texts = {e.get("ident"): e.findtext(".//{*}mattext") for e in item.iter() if e.get("ident")}
    *feedback, scoring = item.iterfind(".//{*}respcondition")
    assert resource.get("type") == "imsqti_xmlv1p2"
    assert item.findtext(".//{*}fieldentry") == "multiple_choice_question"
    assert texts["item_7_1"] == "<p>It depends _____ &lt;you&gt; &amp; me.</p>"
    assert texts[scoring.findtext(".//{*}varequal")] == "<p>on</p>"
    assert scoring.findtext("{*}setvar") == "100"
    assert {
        texts.get(each.findtext(".//{*}varequal")): texts[each[1].get("linkrefid")]
        for each in feedback
    } == {None: "<p>Depend takes on.</p>", "<p>of</p>": "<p>Not of.</p>"}


def test_an_edited_item_keeps_its_anki_note():
    def note(question):
        package = ZipFile(BytesIO(FORMATS["anki"].write("T", [question])))
        with closing(sqlite3.connect(":memory:")) as collection:
            collection.deserialize(package.read("collection.anki2"))
            query = "SELECT guid, mid, did, flds FROM notes JOIN cards ON nid = notes.id"
            return collection.execute(query).fetchone()

    first, edited = note(DEPENDS), note(replace(DEPENDS, stem="Rely ___ me."))

    assert first[:3] == edited[:3]
    assert first[0] != note(replace(DEPENDS, id="8_1"))[0]
    assert "It depends <b>on / upon</b> &lt;you&gt; &amp; me." in first[3].split("\x1f")


def test_the_key_is_as_often_in_one_place_as_another():
    shown = (replace(DEPENDS, id=str(number)).shuffled() for number in range(600))

    places = Counter([choice.is_right for choice in each].index(True) for each in shown)

    assert all(160 < places[place] < 240 for place in range(3))
