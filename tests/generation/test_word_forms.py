"""What makes a vocabulary option look right in its gap. None of this needs a model."""

from io import BytesIO

import pytest

from generation.documents.paragraphs import paragraphs_of
from generation.language.loaded import Loaded
from generation.language.word_lists import read_words, split_words
from generation.limits import Limits
from generation.marked import mark_listed
from generation.vocabulary.forms import inflect, roots, suits_article
from generation.vocabulary.round_trip import sound


@pytest.mark.parametrize(
    "pair",
    "colour/color colours/colored realise/realized centre/center grey/gray travelled/traveled "
    "practise/practice adviser/advisor likeable/likable organise/organize "
    "licence/license went/gone better/good interested/interesting Mice/mouse".split(),
)
def test_forms_and_spellings_of_one_word_share_a_root(pair):
    first, second = pair.split("/")

    assert roots(first) & roots(second)


@pytest.mark.parametrize(
    "pair", "four/for flour/floor rise/raise fill/file lose/loose price/prize".split()
)
def test_words_that_only_look_alike_share_none(pair):
    first, second = pair.split("/")

    assert not roots(first) & roots(second)


def test_a_word_is_inflected_or_has_no_such_form():
    forms = [inflect(*each.split()) for each in ("take VERB VBN", "walk VERB VBN", "go VERB VBP")]

    assert forms == ["taken", "walked", "go"]
    assert [inflect(verb, "VERB", "VBN") for verb in ("get", "light")] == ["got", "lit"]
    assert inflect("beautiful", "ADJ", "JJR") == ""


@pytest.mark.parametrize(
    ("before", "suits", "jars"),
    [
        ("It was an ", "honest hour unusual uninteresting umbrella urgent", "huge useful one"),
        ("A “", "university European unique usual house", "old honour unimportant"),
    ],
)
def test_an_option_suits_the_article_by_its_sound(before, suits, jars):
    assert all(suits_article(word.lower(), before) for word in suits.split())
    assert not any(suits_article(word, before) for word in jars.split())


def test_a_word_that_merely_ends_in_an_is_no_article():
    assert suits_article("huge", "It was more than ")
    assert suits_article("huge", "They are Caribbean ")
    assert suits_article("offers", "Plan A ")


def test_degenerate_translations_are_dropped():
    english, good = "The train to Berlin was late again.", "Der Zug nach Berlin war wieder spät."
    looping = "Der Zug war war war war war war spät."

    assert sound(["", "Ja.", english, looping, good * 4, good, good], english) == [good]
    assert sound(["你好" * 8, "去柏林的火车又晚点了。"], english) == ["去柏林的火车又晚点了。"]


def test_a_list_of_words_is_read_as_teachers_write_it():
    typed = "1. to borrow (v.) – prestar\n• Recipe, a journey; well-known\nrecipe\n"
    table = "Unit 3\nWord;Meaning\nborrow;prestar\nfare;tarifa".encode("utf-16")

    assert split_words(typed) == ["borrow", "recipe", "journey", "well-known"]
    assert split_words("borrow v. to take for a time\ngive up\nfare\ttarifa") == [
        "borrow",
        "give up",
        "fare",
    ]
    assert split_words("borrow lend fare") == ["borrow", "lend", "fare"]
    assert read_words("unit.csv", BytesIO(table), Limits()) == ["borrow", "fare"]


def test_a_listed_word_is_found_in_any_form():
    marks, missing = mark_listed(
        paragraphs_of("She took Ana’s colours."), ["take", "color", "ana", "s"]
    )

    assert ([mark.word for mark in marks], missing) == (["took", "Ana", "colours"], ["s"])


@pytest.mark.parametrize(("written", "listed"), [("o’clock", "o'clock"), ("o'clock", "o’clock")])
def test_a_listed_word_is_found_whatever_its_apostrophe(written, listed):
    marks, missing = mark_listed(paragraphs_of(f"We met at six {written}."), [listed])

    assert ([mark.word for mark in marks], missing) == ([written], [])


def test_the_model_that_was_unused_longest_makes_room():
    loaded, loads = Loaded(most_bytes=10), []

    for name in "abacab":
        loaded.get(name, 5, lambda name=name: loads.append(name))

    assert loads == list("abcb")
