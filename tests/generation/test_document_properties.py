import html
import re
import textwrap
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generation.documents.lines import join_lines, tidy
from generation.documents.markup import html_lines, markdown_lines
from generation.documents.paragraphs import paragraphs_of
from generation.documents.reading import read_file
from generation.limits import Limits
from generation.marked import take_marks
from tests.generation.documents import FIRST, SECOND, as_docx, as_pdf, paragraphs
from tests.properties import noise, saved, seeded, spoilt, unless_refused

SAMPLES = {
    "a.txt": f"1. {FIRST}\n\nIt is well-\nknown. {SECOND}",
    "a.md": f"---\na: b\n---\n# Rain\n\n- {FIRST}\n\n> [*{SECOND}*](x)\n\n|a|b|\n|-|-|\n|<i>c|d|",
    "a.html": f"<!DOCTYPE html><style>p {{}}</style><ul><li>{FIRST}<sup>1</sup><br>&pound;<!--x-->",
    "a.docx": as_docx(FIRST),
    "a.pdf": as_pdf(FIRST),
}
AROUND = {"a.txt": "{}\n\n", "a.md": "{}\n\n", "a.html": "<p>{}</p>\n"}


@seeded(40)
@given(
    st.lists(st.sampled_from([FIRST, f"{SECOND[:-1]}, and that is that."]), min_size=1, max_size=3),
    st.sampled_from(list(AROUND)),
    st.integers(60, 200),
    st.data(),
)
def test_paragraphs_are_the_same_however_they_were_wrapped_and_saved(texts, name, width, data):
    source = "".join(AROUND[name].format(textwrap.fill(text, width)) for text in texts)

    assert paragraphs(name, data.draw(saved(source))) == texts


@seeded(50)
@given(noise.map(tidy), noise.map(tidy))
def test_escaped_text_in_markup_stays_text(before, after):
    text = tidy(f"a {before} <script>*b*</script> {after} c")

    assert join_lines(html_lines(f"<p>{html.escape(text)}")) == text
    assert join_lines(markdown_lines(re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", text))) == text


@seeded(60)
@given(noise | st.text(st.characters(), max_size=6))
def test_tidy_text_is_storable_and_stays_as_it_is(text):
    assert tidy(tidy(text)) == tidy(text)
    assert b"\0" not in tidy(text).encode()


@pytest.mark.parametrize("name", SAMPLES)
@seeded(25)
@given(st.data())
def test_a_spoilt_document_is_refused_or_gives_tidy_lines(name, data):
    file = BytesIO(data.draw(spoilt(SAMPLES[name])))

    lines = unless_refused(read_file, name, file, Limits()) or []

    assert all(line.number >= 1 and line.text == tidy(line.text) for line in lines)


@seeded(60)
@given(st.lists(st.sampled_from(["good", "[at]", "[ in ]", "[café]", "to\n", "so."]), min_size=1))
def test_each_mark_points_at_its_word_and_each_line_at_its_start(words):
    marked = paragraphs_of(" ".join(words))

    plain, marks = take_marks(marked)

    assert [mark.word for mark in marks] == [word.strip("[ ]") for word in words if "[" in word]
    assert all(plain[mark.paragraph].text.startswith(mark.word, mark.offset) for mark in marks)
    assert all(p.text[start - 3 : start] == "to " for p in plain for start in p.line_starts[1:])
