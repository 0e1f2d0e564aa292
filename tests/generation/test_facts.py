"""From sentences to single facts, and from facts to questions, with the real parser."""

import pytest

from generation.reading.asking import Sources, overgenerate
from generation.reading.cast import Cast
from generation.reading.passage import prepare
from generation.reading.referring import Context, Telling
from generation.reading.speech.reporting import find_statements
from generation.reading.statements import Antecedent, Place

pytestmark = pytest.mark.models


@pytest.fixture
def prepared(shelves):
    return lambda text: prepare(text.split("\n"), shelves.naming_parser(), shelves.taxonomy(), 120)


@pytest.fixture
def facts(prepared):
    return lambda text: [each.sentence.text.removesuffix(" .") for each in prepared(text).facts]


@pytest.fixture
def asked(prepared):
    def of(text):
        questions = overgenerate(prepared(text), Sources(transforms=True, patterns=[]))
        return {each.stem: each.key.text for each in questions if not each.flaw}

    return of


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Ana Lopez, the mayor, opened the bridge.", "Ana Lopez was the mayor"),
        ("Ana Lopez, the mayor, opened the bridge.", "Ana Lopez opened the bridge"),
        ("The bridge, which cost a fortune, is closed.", "The bridge cost a fortune"),
        ("We met a farmer who kept twelve goats.", "The farmer kept twelve goats"),
        ("The tower, built in 1890, is still open.", "The tower was built in 1890"),
        ("Peter opened the box and found a letter.", "Peter found a letter"),
        ("The girls have sold the eggs and eaten the cake.", "The girls have eaten the cake"),
        ("In 1990, the company (see page six) moved to Peru.", "The company moved to Peru in 1990"),
        ("Maria sat down. She didn't like the soup.", "Maria did not like the soup"),
        ("Maria wept, for she had lost the ring.", "Maria wept because she had lost the ring"),
        ("When Peter woke up, he lit a candle.", "Peter lit a candle when he woke up"),
        ("I keep my bicycle in the shed.", "The writer keeps their bicycle in the shed"),
    ],
)
def test_a_sentence_is_split_into_facts_that_stand_alone(facts, text, fact):
    assert fact in facts(text)


def test_a_noun_phrase_whose_pronoun_points_back_at_it_is_still_named(shelves):
    statements = find_statements(["Her mother sang. She smiled."], shelves.naming_parser())
    mother = Antecedent(Place(0, 1), 1)
    antecedents = {Place(0, 0): mother, Place(1, 0): mother}
    context = Context(statements, antecedents, Cast(statements, antecedents, shelves.taxonomy()))

    telling = Telling(context, 1)

    assert telling.words(telling.sentence.tokens[:1]) == ["her mother"]
    assert telling.loose == {"her"}


@pytest.mark.parametrize(
    ("text", "untruth"),
    [
        ("If it rains, the farmer will stay at home and mend the nets.", "The farmer will mend"),
        ("Peter will sell the cow or borrow some money.", "borrow"),
        ("People who smoke cough in the morning.", "People smoke"),
        ("Peter denied that the boys broke the window.", "The boys broke"),
        ("The room was bright, as if the sun had risen.", "The sun had risen"),
        ("The girl wept, for the night was cold.", "The girl was cold"),
        ("Perhaps the cook took the spoon.", "took the spoon"),
        ("Did the cook take the spoon?", "spoon"),
    ],
)
def test_what_a_sentence_does_not_assert_is_no_fact(facts, text, untruth):
    assert not [each for each in facts(text) if untruth in each]


@pytest.mark.parametrize(
    ("text", "question", "key"),
    [
        ("Peter drank the juice.", "What did Peter drink?", "the juice"),
        ("The baker sells fresh bread.", "What does the baker sell?", "fresh bread"),
        ("The farmers grow rice.", "Who grows rice?", "the farmers"),
        ("Maria has written a letter.", "What has Maria written?", "a letter"),
        ("The museum opened in 1952.", "When did the museum open?", "in 1952"),
        ("The key was under the mat.", "Where was the key?", "under the mat"),
        ("The farmer kept twelve goats.", "How many goats did the farmer keep?", "twelve"),
        ("The ticket costs $40.", "How much does the ticket cost?", "$40"),
        (
            "Maria left because the room was cold.",
            "Why did Maria leave?",
            "because the room was cold",
        ),
        ("The song was written by a sailor.", "Who was the song written by?", "a sailor"),
        ("Peru has many mines.", "Which country has many mines?", "Peru"),
        ("Maria wanted to buy a kite.", "What did Maria want to do?", "buy a kite"),
        (
            "“I have sold my boat,” said the fisherman.",
            "According to the fisherman, what had he sold?",
            "his boat",
        ),
        (
            "The bridge is safe, the mayor boasted.",
            "According to the mayor, what is safe?",
            "the bridge",
        ),
        (
            "The American did not pay because it rained.",
            "Why did the American not pay?",
            "because it rained",
        ),
    ],
)
def test_a_question_has_the_right_word_order_and_helping_verb(asked, text, question, key):
    assert asked(text).get(question) == key


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Peter will laugh if the dog steals the sausage.", "sausage"),
        ("The price rose from ten pounds to twenty pounds.", "ten pounds"),
        ("Peter bought bread and cheese.", "cheese"),
    ],
)
def test_nothing_moves_out_of_an_island(asked, text, word):
    assert word not in [key.removeprefix("the ") for key in asked(text).values()]


@pytest.mark.parametrize(
    "text",
    ["Tom and Peter came in. He bought a kite.", "These plans cost a kite.", "It was a kite."],
)
def test_a_question_that_needs_its_neighbours_is_ruled_out(asked, text):
    assert "a kite" not in asked(text).values()
