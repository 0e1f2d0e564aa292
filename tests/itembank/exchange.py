"""Write files of items, and read them as an import does."""

from io import BytesIO

from hypothesis import strategies as st

from generation.documents.lines import tidy
from generation.item_files import read_item_file
from generation.limits import Limits
from itembank.content import Kind, Level
from itembank.exchange.questions import Choice, Question
from itembank.exchange.writing import FORMATS


def read(source, name="quiz.txt", encoding="", **limits):
    data = source.encode() if isinstance(source, str) else source
    return read_item_file(name, BytesIO(data), Limits(**limits), encoding)


def gists(reading):
    return [(each.stem, each.accepted, each.distractors) for each in reading.questions]


def quiz(*questions):
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", *questions, "</quiz>"])


def xml_question(stem, *answers, type_="multichoice", more=""):
    options = "".join(f'<answer fraction="{n}"><text>{text}</text></answer>' for n, text in answers)
    return (
        f'<question type="{type_}"><questiontext format="html"><text><![CDATA[{stem}]]></text>'
        f"</questiontext>{options}{more}</question>"
    )


_SIGNS = [
    *"~=#{}:\\%<>&'\",;|/+-@*[] aAn1é中",
    *("::", "//", "####", "->", "%50%", "[html]", "<b>", "&amp;", "]]>", "$CATEGORY:", "ANSWER: A"),
]
texts = (
    st.lists(st.sampled_from(_SIGNS), min_size=1, max_size=6).map("".join).map(tidy).filter(bool)
)
notes = st.just("") | texts


@st.composite
def questions(draw):
    options = draw(st.lists(texts, min_size=2, max_size=7, unique=True))
    keys = draw(st.integers(1, min(2, len(options) - 1)))
    return Question(
        f"{draw(texts)} is ___ so {draw(texts)}".replace("[]", "x").replace("[ ]", "x"),
        (
            *(Choice(text, True) for text in options[:keys]),
            *(Choice(text, False, draw(notes)) for text in options[keys:]),
        ),
        draw(notes),
        draw(st.none() | st.sampled_from(Level)),
        Kind.VOCABULARY,
    )


def written_and_read(name, originals):
    format_ = FORMATS[name]
    reading = read(format_.write("Year 8 / <A>", originals), "items" + format_.suffix)
    assert reading.skipped == []
    return reading.questions
