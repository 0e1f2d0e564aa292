"""The shipped banks' files. Only we write them, so there is no property of spoilt ones."""

import json

from hypothesis import given
from hypothesis import strategies as st

from itembank.content import GAP
from itembank.grimm_files import read_grimm
from itembank.starter_files import read_starter
from tests.properties import seeded

words = st.text("abéþ", min_size=1, max_size=4)
prose = st.text("ab é*\"'\\,#=", max_size=8)


@seeded(20)
@given(prose, prose, st.lists(words, min_size=4, max_size=6, unique=True))
def test_a_starter_sentence_has_its_gap_where_its_key_was(tmp_path, before, after, options):
    key, *wrong = options
    (tmp_path / "b1.toml").write_text(
        f"""[[word]]
        name = "borrow VERB"
        topic = "school"
        explanation = ""
        example = ""
        items.1.text = {json.dumps(f"{before}[{key}]{after}")}
        items.1.wrong = {json.dumps(" ".join(wrong))}"""
    )

    [item] = read_starter(tmp_path)[0].items

    assert item.content.stem == before + GAP + after
    assert [(o.text, o.is_accepted) for o in item.content.options] == [
        (text, text == key) for text in options
    ]


@seeded(20)
@given(st.lists(st.tuples(prose, words), min_size=1, max_size=4), st.data())
def test_a_grimm_mistake_is_wrong_in_just_its_own_blank(tmp_path, pieces, data):
    blank = data.draw(st.integers(0, len(pieces) - 1))
    (tmp_path / "words.toml").write_text(
        f"""title = ""
        spellings = {{}}
        laws = {{ Law = ["p > f"] }}
        [[word]]
        id = ""
        gloss = ""
        pie = ""
        germanic = {json.dumps("".join(f"{text}[{key}]" for text, key in pieces))}
        [[word.mistakes]]
        blank = {blank + 1}
        typed = "p"
        change = "p > f"
        reason = ""
        explanation = ''"""
    )

    [word] = read_grimm(tmp_path).words

    assert [*zip(word.text.split(GAP), (keys[0] for keys in word.keys), strict=False)] == pieces
    assert word.mistakes[0].typed == tuple(
        "p" if at == blank else key for at, (_, key) in enumerate(pieces)
    )
