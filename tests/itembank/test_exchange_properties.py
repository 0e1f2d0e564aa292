"""Round trips through our own writers are in test_exchange_writing.py."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itembank.content import GAP
from itembank.exchange.blanks import with_gaps
from itembank.exchange.markup import plain_text
from itembank.exchange.passages import as_excerpt
from itembank.exchange.writing import FORMATS
from tests.itembank.exchange import (
    gists,
    questions,
    quiz,
    read,
    texts,
    written_and_read,
    xml_question,
)
from tests.properties import noise, saved, saved_table, seeded, spoilt, unless_refused, workbook

SAMPLES = {
    "gift": "// [tag:B1]\n::T::[markdown]I *go* {=to ~%50%at#No. ####Why} bed.\n\nWho? {=I ~Me}\n",
    "aiken": "It depends ___ you.\nA. on\nB) of\nANSWER: A\n\nWho?\nA. I\nB. Me\nANSWER: B\n",
    "xml": quiz(
        xml_question("I go {1:MC:=to~%50%at#No} bed.", type_="cloze"),
        xml_question("<p>Who?</p>", (100, "I"), (0, "Me")),
    ),
    "csv": 'Question,A,B,Answer,Passage,Evidence\nWho?,I,Me,"A, 2",We wait.,wait\nWhy?,a,b,B,,\n',
    "xlsx": workbook(["Question", "Options", "Answer"], ["Who?", "I | Me", 1]),
}

words = st.sampled_from(["on", "of", "café", "it’s", "well, no", 'say "hi"', "x;y", "3 < 4"])
plain_questions = st.lists(
    st.tuples(
        words.map(f"Is {{}} {GAP} so?".format), st.lists(words, min_size=3, max_size=3, unique=True)
    ),
    min_size=1,
    max_size=3,
)


def as_aiken(stem, key, *wrong):
    return f"{stem}\nA. {wrong[0]}\nB) {key}\nC. {wrong[1]}\nANSWER: B\n"


def as_gift(stem, key, *wrong):
    return f"{stem} {{\n~{wrong[0]}\n={key}\n~{wrong[1]}\n}}\n"


def gists_of(originals):
    return [(stem, options[:1], options[1:]) for stem, options in originals]


@seeded(40)
@given(plain_questions, st.sampled_from([as_aiken, as_gift]), st.data())
def test_typed_questions_are_the_same_however_they_were_saved(originals, typed, data):
    text = "\n".join(typed(stem, *options) for stem, options in originals)

    assert gists(read(data.draw(saved(text)))) == gists_of(originals)


@seeded(30)
@given(plain_questions, st.booleans(), st.data())
def test_a_table_of_questions_is_the_same_however_it_was_saved(originals, by_letter, data):
    rows = [(stem, b, a, c, "B" if by_letter else a) for stem, (a, b, c) in originals]

    file = data.draw(saved_table(["question", "a", "b", "c", "answer"], rows))

    assert gists(read(file, "quiz")) == gists_of(originals)


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "csv"])
@seeded(15)
@given(questions(), texts, st.lists(texts, min_size=1, max_size=3))
def test_a_passage_and_its_evidence_are_read_back(name, question, title, paragraphs):
    excerpt = as_excerpt(title, paragraphs, paragraphs[-1])

    [found] = written_and_read(name, [replace(question, excerpt=excerpt)])

    assert (found.excerpt, found.stem) == (excerpt, question.stem)


@pytest.mark.parametrize("name", SAMPLES)
@seeded(40)
@given(st.data())
def test_a_spoilt_file_is_refused_or_gives_only_whole_questions(name, data):
    reading = unless_refused(read, data.draw(spoilt(SAMPLES[name])), f"quiz.{name}")

    for question in reading.questions if reading else ():
        assert all([question.stem, question.accepted, question.distractors])
        assert not set(question.accepted) & set(question.distractors)
        assert gists(read(FORMATS["moodle-xml"].write("T", [question])))[0][1] == question.accepted


@seeded(60)
@given(st.lists(st.sampled_from(["go", "it", " ", " ", "_", "__", ".", "...", "-", "…", "?"])))
def test_finding_the_gap_changes_no_word(pieces):
    stem = "".join(pieces)

    assert [*filter(str.isalpha, with_gaps(stem))] == [*filter(str.isalpha, stem)]


@seeded(60)
@given(noise, noise)
def test_escaped_text_in_html_stays_text(before, after):
    text = f"{before}<b>&amp;{after}"
    escaped = text.replace("&", "&amp;").replace("<", "&lt;")

    assert plain_text(f"<i>{escaped}</i>", "html") == text
