from dataclasses import replace

import pytest

from benchmarks.captions.judge import Judge
from generation.captions.examples import Example
from generation.captions.slots.captioner import SlotCaptioner
from generation.errors import TooFewExamplesError
from itembank.grimm_files import read_grimm
from tests.generation.captions import ENGLISH, FRENCH, GRIMM, SPELLING, SUMS, gap, grimm_examples

HELD_OUT = {"brother", "guest", "hundred"}


@pytest.fixture(scope="module")
def english():
    return SlotCaptioner(ENGLISH)


@pytest.fixture(scope="module")
def grimm():
    return SlotCaptioner(grimm_examples(without=HELD_OUT))


def texts(captioner, example):
    return [suggestion.text for suggestion in captioner.suggest(example)]


def test_each_mistake_of_an_answer_is_explained_on_its_own(grimm):
    answer = Example("*ḱm̥tóm", "*___un___ą", (("h", "x"), ("d",)), ("k", "þ"))

    first, second = (replace(answer, typed=each) for each in (("k", "d"), ("h", "þ")))

    assert texts(grimm, answer) == []
    assert "fricative" in texts(grimm, first)[0]
    assert "Verner" in texts(grimm, second)[0]


def test_words_that_it_never_saw_get_the_right_change_and_reason(grimm):
    judge = Judge(GRIMM)
    asked = [(w, m) for w in read_grimm(GRIMM).words if w.id in HELD_OUT for m in w.mistakes]
    captions = [texts(grimm, Example(w.prompt, w.text, w.keys, m.typed))[0] for w, m in asked]

    right = sum(judge.is_right(c, *each) for c, each in zip(captions, asked, strict=True))
    assert right >= len(asked) - 1


def test_there_are_at_most_five_different_suggestions_with_the_surest_first(grimm):
    found = grimm.suggest(Example("*pórḱos", "*___arhaz", (("f",),), ("p",)))

    confidences = [each.confidence for each in found]
    assert 1 < len({each.text for each in found}) == len(found) <= 5
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < confidences[-1] <= confidences[0] <= 1


@pytest.mark.parametrize(
    ("asked", "caption"),
    [
        (gap("You can rely ___ me.", "on", "of"), "We say “rely on”, not “rely of”."),
        (gap("That depended ___ you.", "on", "of"), "We say “depend on”, not “depend of”."),
        (gap("See you ___ Friday.", "on", "at"), "Use “on” with days."),
        (gap("May we ___ a saw?", "borrow", "lend"), "“Borrow” means take, and “lend” means give."),
    ],
)
def test_an_explanation_is_carried_to_the_same_mistake_elsewhere(english, asked, caption):
    assert texts(english, asked)[0] == caption


def test_a_meaning_is_never_carried_to_another_word(english):
    assert texts(english, gap("Will you ___ me a pound?", "lend", "borrow")) == []
    assert texts(english, gap("The soup is ___.", "hot", "tall")) == []


def test_a_pronoun_is_not_taken_for_a_head_word(english):
    assert not any("me at" in each for each in texts(english, gap("Meet me ___ six.", "at", "in")))


def test_it_serves_other_subjects():
    verb = gap("nous ___", "dansons", "dansez", prompt="danser")
    assert texts(SlotCaptioner(FRENCH), verb)[0] == "With “nous” the ending is -ons, not -ez."
    name = gap("It is in ___.", "June", "june")
    assert texts(SlotCaptioner(SPELLING), name)[0] == "“June” is a name, so it needs a capital."


def test_a_fact_about_some_numbers_is_not_stated_of_others():
    captioner = SlotCaptioner(SUMS)
    assert texts(captioner, replace(SUMS[0], explanation=""))[0] == SUMS[0].explanation
    assert not any(" is " in each for each in texts(captioner, gap("", "63", "64", prompt="7 × 9")))


@pytest.mark.parametrize("typed", ["", "  ", "on", "☃", pytest.param("of " * 100_000, id="long")])
def test_an_empty_right_or_outlandish_answer_gets_no_suggestion(english, typed):
    assert texts(english, gap("You can rely ___ me.", "on", typed)) == []


def test_too_few_examples_says_how_many_are_needed():
    unusable = [replace(each, explanation=" ") for each in ENGLISH]
    with pytest.raises(TooFewExamplesError, match=r"at least 5 .* has 2\. Explain 3 more"):
        SlotCaptioner(ENGLISH[:2] + unusable)


def test_a_bank_of_one_mistake_explained_by_one_sign_still_works():
    captioner = SlotCaptioner([gap("", "+", "-", "+")] * 5)
    assert texts(captioner, gap("", "+", "-")) == ["+"]
