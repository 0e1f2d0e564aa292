"""Odd and mangled texts crash nothing, and their debris gets into no question."""

import re
from random import Random

import pytest

from generation.documents.paragraphs import paragraphs_of
from generation.limits import Limits
from generation.orders import Order
from generation.reading.sections import Section
from generation.toolkit import load_reading
from itembank.content import Kind
from tests.generation.mangling import MANGLERS
from tests.generation.passages import FERRY

pytestmark = pytest.mark.models

DEBRIS = re.compile(r"CHAPTER|Figure|Page \d|Acme|www\.|warm coats|torch|9am|•")
ENDLESS = ", and ".join(["the old ferry carried nine sheep to the island"] * 12).capitalize() + "."


@pytest.fixture
def drafter(shelves):
    return load_reading(Order([Kind.READING]), shelves)


@pytest.mark.parametrize(
    "text",
    [
        "Hello",
        "12 345 6.7\n\n1999.",
        "😀😀 👩‍👩‍👧.",
        '"',
        "“” ‘’",
        "...",
        "Tom sent 😀 to his sister.",
        'Tom said, "',
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_text_that_states_nothing_gives_no_question(text, drafter):
    assert drafter.draft(Section("", paragraphs_of(text)), Limits(), everything=True) == []


def test_a_sentence_of_120_words_gives_at_most_one_question(drafter):
    assert len(drafter.draft(Section("", paragraphs_of(ENDLESS)), Limits())) <= 1


@pytest.mark.parametrize("mangle", MANGLERS)
def test_no_question_asks_about_debris(mangle, drafter):
    for seed in range(3):
        paragraphs = paragraphs_of(mangle(FERRY, Random(seed)))

        _, questions = drafter.overgenerate([each.text for each in paragraphs], Limits())

        assert not [q.stem for q in questions if DEBRIS.search(f"{q.stem} {q.key.text}")]


def test_a_text_that_is_mangled_in_many_ways_still_gives_whole_questions(drafter):
    random = Random(0)
    parts = zip(MANGLERS[1:], FERRY.split("\n\n") * 2, strict=False)
    text = "\n\n".join(mangle(paragraph, random) for mangle, paragraph in parts)

    contents = [each.content for each in drafter.draft(Section("", paragraphs_of(text)), Limits())]

    assert contents
    for content in contents:
        assert content.stem.endswith("?")
        assert len(set(content.all_texts)) == 4
        assert content.excerpt.evidence
        assert not DEBRIS.search(" ".join([content.stem, *content.all_texts]))
