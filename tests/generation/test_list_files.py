"""Word lists, seed questions and patterns."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generation.language.word_lists import read_word_list, read_words, split_words
from generation.limits import Limits
from generation.reading.patterns.files import load_patterns, write_patterns
from generation.reading.patterns.pattern import Element
from generation.reading.patterns.seed_files import read_pairs
from itembank.content import Level
from itembank.files.tables import TableError
from tests.properties import saved, saved_table, seeded, spoilt, unless_refused, workbook

PATTERNS = load_patterns(Path(__file__).parents[2] / "fixtures/reading/patterns.tsv")

entries = st.sampled_from(["borrow", "café", "well-known", "give up", "o'clock", "true", "fare"])
word_lists = st.lists(entries, min_size=2, unique=True)


def words_in(data):
    return read_words("list", BytesIO(data), Limits())


def levels_in(data):
    return read_word_list("list", BytesIO(data), Limits())


def seeds_in(data):
    return [pair[1:3] for pair in read_pairs(BytesIO(data), Limits())]


@pytest.fixture
def patterns_in(tmp_path):
    def read(data):
        (tmp_path / "patterns").write_bytes(data)
        return load_patterns(tmp_path / "patterns")

    return read


@seeded(40)
@given(
    word_lists,
    st.sampled_from(["", "Words\n", "Unit 3\n\nVocabulary:\n"]),
    st.sampled_from(["{}\n", "1. {}\n", "• to {} (v.) – prestar\n", "{}\tgloss\n", "{}, "]),
    st.data(),
)
def test_a_plain_list_is_the_same_however_it_was_typed(words, heading, entry, data):
    assert words_in(data.draw(saved(heading + "".join(map(entry.format, words))))) == words


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"borrow, word, lend", "borrow word lend"),
        (b"borrow\nlend\nfare\nword\nhire", "borrow lend fare word hire"),
        (b"Vocabulary\nborrow, lend\nfare", "borrow lend fare"),
        (b"Vocabulary\nMeaning,Word\nprestar,lend", "lend"),
        (workbook(["borrow", "prestar"], ["fare"]), "borrow fare"),
    ],
    ids=["in a row", "in a column", "rows", "title", "xlsx"],
)
def test_no_word_is_lost_to_what_looks_like_a_header(data, words):
    assert words_in(data) == words.split()


@seeded(25)
@given(st.dictionaries(entries, st.sampled_from(Level), min_size=2), st.data())
def test_a_graded_list_is_the_same_however_it_was_saved(levels, data):
    rows = [(f"{word} (n.)", level.name) for word, level in levels.items()]

    file = data.draw(saved_table(["word", "level"], rows))

    assert levels_in(file) == {word: level.value for word, level in levels.items()}
    assert words_in(file) == list(levels)


@pytest.mark.parametrize("apostrophe", "’‘ʼ´`")
def test_a_word_is_the_same_with_any_apostrophe(apostrophe):
    data = f"word,level\no{apostrophe}clock,A1\no'clock,A2\n".encode()

    assert words_in(data) == ["o'clock"]
    assert levels_in(data) == {"o'clock": Level.A1}


@seeded(50)
@given(spoilt("word,level\nborrow (v.),A2\ngrey/gray,B1+\n"))
def test_a_spoilt_word_list_is_refused_or_gives_only_words(data):
    assert all(unless_refused(levels_in, data) or ())
    for word in unless_refused(words_in, data) or ():
        assert split_words(word)


@seeded(25)
@given(
    st.dictionaries(
        st.sampled_from(['Who wrote "Emma"?', "In 1876, who rang?", "What is a café; why?"]),
        st.sampled_from(["Bell", "1815", "Paris, France", '"Zoë"']),
        min_size=1,
    ),
    st.data(),
)
def test_seeds_are_the_same_however_they_were_saved(seeds, data):
    file = data.draw(saved_table(["question", "answer"], seeds.items()))

    assert seeds_in(file) == list(seeds.items())


def test_a_seed_that_a_comma_has_split_is_refused():
    with pytest.raises(TableError, match="Line 2 has more columns"):
        seeds_in(b"question,answer\nIn 1876, who rang?,Bell")


@seeded(40)
@given(spoilt("question,answer,class\nWho rang?,Bell,HUM:ind\nWhen?,1876,\n"))
def test_spoilt_seeds_are_refused_or_whole(data):
    assert all(all(pair) for pair in unless_refused(seeds_in, data) or ())


@seeded(25)
@given(st.sampled_from(PATTERNS), st.sampled_from(['"', ",", "'s", ";", "of"]), st.data())
def test_a_pattern_is_read_back_however_it_was_saved(patterns_in, pattern, word, data):
    shifted = [each._replace(head=each.head + 1) for each in pattern.elements]
    pattern = replace(
        pattern, elements=(Element(word, "dep", 1), *shifted, Element(word, "dep", 1))
    )
    header, row = (line.split("\t") for line in write_patterns(PATTERNS[:1]).splitlines())
    row[-1] = row[-1].replace(".", data.draw(st.sampled_from(".,")))

    assert patterns_in(write_patterns([pattern]).encode()) == [pattern]
    assert patterns_in(data.draw(saved_table(header, [row]))) == PATTERNS[:1]


@seeded(60)
@given(spoilt(write_patterns(PATTERNS[:4])))
def test_spoilt_patterns_are_refused_or_can_be_used(patterns_in, data):
    for pattern in unless_refused(patterns_in, data) or ():
        assert pattern.asks
        assert all(0 <= each.head < len(pattern.elements) for each in pattern.elements)
