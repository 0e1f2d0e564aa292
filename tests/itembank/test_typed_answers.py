import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itembank.typed_answers import LONGEST_ANSWER, single_mistakes
from tests.properties import seeded

FATHER = [["f"], ["d", "ð"]]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("été", unicodedata.normalize("NFD", "été")),
        ("don't", "Don’t"),
        ("in front of", " in\u00a0front  of\u200b"),
        ("−3", "-3"),
        ("don’t", "don´t"),
        ("on", "On. "),
        ("on", "ｏｎ。"),
        ("in", "İn"),
        ("I am here.", "i am here"),
        ("well...", "well…"),
    ],
)
def test_the_way_an_answer_was_keyed_in_does_not_count(key, typed):
    assert single_mistakes([[key]], [typed]) == []


@pytest.mark.parametrize(
    ("key", "typed"), [("été", "ete"), ("22", "2²"), ("Maße", "Masse"), ("b", "bʰ")]
)
def test_accents_and_raised_letters_count(key, typed):
    assert len(single_mistakes([[key]], [typed])) == 1


def test_case_counts_only_on_request():
    assert single_mistakes([["CO"]], ["Co"]) == []
    assert single_mistakes([["CO"]], ["Co"], match_case=True) == [(0, "Co")]


def test_a_full_stop_counts_on_request_and_where_it_is_more_than_an_ending():
    assert single_mistakes([["He left."]], ["He left"], match_case=True) == [(0, "He left")]
    for key, typed in ((".", ""), ("1.5", "15"), ("so...", "so"), ("Why?", "why.")):
        assert single_mistakes([[key]], [typed])


def test_each_wrong_blank_is_a_mistake_and_any_accepted_spelling_is_right():
    assert single_mistakes(FATHER, ["p", "þ"]) == [(0, "p"), (1, "þ")]
    assert single_mistakes(FATHER, ["p", "ð"]) == [(0, "p")]


def test_missing_empty_and_huge_answers_are_wrong():
    assert single_mistakes(FATHER, [" "]) == [(0, ""), (1, "")]
    [mistake] = single_mistakes([["f"]], ["f" + "\u0301\u0316" * 500_000], within_blanks=True)
    assert len(mistake.typed) <= LONGEST_ANSWER


@pytest.mark.parametrize(
    ("keys", "typed", "singles"),
    [
        (["fadēr"], "patēr", ["padēr", "fatēr"]),
        (["necessary"], "nesessery", ["nesessary", "necessery"]),
        (["received"], "recievet", ["recieved", "receivet"]),
        (["hue", "colour"], "kolur", ["kolour", "colur"]),
        (["borrow"], "lend", ["lend"]),
        (["12345"], "92349", ["92349"]),
    ],
)
def test_a_near_miss_can_be_split_letter_by_letter(keys, typed, singles):
    assert [each.typed for each in single_mistakes([keys], [typed], within_blanks=True)] == singles


@seeded(100)
@given(st.text("abé ", max_size=8), st.text("abé ", max_size=8))
def test_splitting_never_changes_the_grade(key, typed):
    split = single_mistakes([[key]], [typed], within_blanks=True)
    assert bool(split) == bool(single_mistakes([[key]], [typed]))
