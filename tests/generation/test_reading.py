"""Reading questions from whole texts, with the real models."""

import textwrap
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generation.documents.paragraphs import paragraphs_of
from generation.errors import UnusableTextError
from generation.language.progress import quiet
from generation.language.resources import CHECKER
from generation.orders import Order
from generation.reading.drafting import ReadingDrafter
from generation.reading.options.amounts import other_amounts
from generation.reading.options.likeness import phrase_similarity
from generation.reading.sections import sections_of
from generation.reading.verifying import truth_of
from generation.whole_text import Request, draft_text
from itembank.content import Kind, Role
from itembank.models import Item, Passage, PassageCopy
from tests.cast import finish
from tests.generation.passages import FERRY, drafted
from tests.pages import url

pytestmark = pytest.mark.models


@pytest.fixture
def ask(shelves):
    def of(text, everything=False, **order):
        request = Request(
            paragraphs_of(text), Order([Kind.READING], **order), everything=everything
        )
        return draft_text(request, shelves, quiet, print)

    return of


def test_each_question_has_four_options_and_its_evidence(ask):
    drafts = ask(FERRY)

    assert len(drafts) >= 3
    assert len({each.content.excerpt.evidence for each in drafts}) >= 3
    for content in (each.content for each in drafts):
        assert content.stem.endswith("?")
        assert len(set(content.all_texts)) == 4
        assert content.key.split()[-1].lower() in content.excerpt.evidence.lower()
    for one, other in permutations(drafts, 2):
        assert one.content.key.lower() not in other.content.stem.lower()


def test_a_messy_copy_gives_the_questions_of_the_clean_one(ask):
    wrapped = "\n\n".join(textwrap.fill(each, 60) for each in FERRY.split("\n\n"))
    messy = f"OUR FERRY\n\nGetting Across The River\n\n{wrapped}\n\n- Tickets\n- Opening hours\n\n"
    messy += "Page 2 of 9\n\n© 2021 Selby Council. The council owns this text.\n"

    clean, found = ({d.content.key for d in ask(each, everything=True)} for each in (FERRY, messy))

    assert found == clean


@pytest.mark.parametrize(
    "text", ["Hello! How are you? Oh dear.", "Apples\nPears\nTwo pints of milk"]
)
def test_a_text_with_nothing_to_ask_says_so(ask, text):
    with pytest.raises(UnusableTextError, match="nothing to ask"):
        ask(text)


def test_no_option_is_another_name_for_the_key_or_answers_too(ask):
    text = """Maria Costa won the chess cup. Dr Costa lives in Miami. Peter Hall won a medal.
    The boy likes apples. The shop is in Florida. The boy likes pears. Ana Ruiz sells plums."""

    pools = {d.content.key: {c.text for c in d.candidates} for d in ask(text, everything=True)}

    assert "Ana Ruiz" in pools["Maria Costa"]
    assert not {"Dr Costa", "Peter Hall"} & pools["Maria Costa"]
    assert "plums" in pools["apples"]
    assert not {"pears", "fruits"} & pools["apples"]
    assert not any("Florida" in text for key in pools if "Miami" in key for text in pools[key])


def test_the_checker_tells_what_a_passage_says_from_what_it_does_not(shelves):
    claims = [(FERRY, f"The boat was built in {each}") for each in ("Norway", "Selby")]

    true, false = truth_of(claims, shelves.word_reader(CHECKER))

    assert true > 0.9 > false


def test_each_source_can_be_chosen_alone(ask):
    text = "Gustave Eiffel designed the tower. The museum was founded in 1902."

    def sources(asker):
        return {d.content.options[0].methods[0] for d in ask(text, everything=True, askers=[asker])}

    assert sources("transformations") == {"transformation"}
    assert all(each.endswith(" pattern") for each in sources("patterns"))


@pytest.mark.django_db(transaction=True)
def test_one_job_makes_gap_items_and_questions_and_none_twice(classroom):
    kinds = [Kind.PREPOSITION, Kind.READING]
    first, again = (drafted(classroom, FERRY, kinds=kinds) for _ in range(2))

    questions = first.items.filter(kind=Kind.READING)
    assert {*first.items.values_list("kind", flat=True)} == {*kinds}
    assert {each.version.content.excerpt.text for each in questions} == {FERRY}
    assert all(len(each.version.content.texts(Role.DISTRACTOR)) == 3 for each in questions)
    assert not again.items.exists()
    assert again.job.message.endswith(f" and {len(questions)} questions.")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ["cancel_text", "edit_text", "remove_text"])
def test_a_turn_that_the_teacher_overtakes_keeps_nothing(action, desk, classroom, monkeypatch):
    """The teacher acts while the questions are being made, after the gap items were stored."""

    def overtaken(*arguments):
        monkeypatch.undo()
        form = {"text": "It is quiet here.", "practise": "tapped"}
        desk.post(url(action, classroom, Passage.objects.get()), form)
        return ReadingDrafter.draft(*arguments)

    monkeypatch.setattr(ReadingDrafter, "draft", overtaken)

    text = drafted(classroom, FERRY, kinds=[Kind.PREPOSITION, Kind.READING])

    assert (text.job.status, PassageCopy.objects.count()) == ("cancelled", 0)
    assert Item.objects.exists() == (action == "cancel_text")
    if action == "cancel_text":
        desk.post(url("resume_text", classroom, text))
        assert "already" not in finish(text.job).message
        assert text.items.filter(kind=Kind.READING).count() >= 3


def test_phrases_are_alike_by_the_best_pairing_of_their_words(shelves):
    def alike(one, other):
        return phrase_similarity(one.split(), other.split(), shelves.taxonomy())

    assert alike("dog house", "house dog") == 1
    assert alike("dog house", "cottage cat") > alike("dog house", "theory cat") > 0.2


def test_a_long_text_is_cut_between_paragraphs_into_even_passages():
    paragraphs = paragraphs_of("\n\n".join(["Word " * 99 + "end."] * 24))

    sections = sections_of(paragraphs, "Tale")

    assert [(each.title, len(each.paragraphs)) for each in sections] == [
        (f"Tale ({number}/3)", 8) for number in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("key", "is_time", "expected"),
    [
        ("more than 900", False, {"more than 1,400", "more than 2,000", "more than 3,200"}),
        ("before 1900", True, {"before 1893", "before 1886", "before 1879"}),
        ("in the 21st century", True, {f"in the {n}th century" for n in (18, 19, 20)}),
        ("after a maximum of 6 days", True, {f"after a maximum of {n} days" for n in (3, 4, 5)}),
        ("90%", False, {"18%", "36%", "58%"}),
        ("nine in ten", False, set()),
    ],
)
def test_another_amount_is_possible_and_is_not_true_as_well(key, is_time, expected):
    assert set(other_amounts(key, is_time)) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("0123456789,.:%$ sthMay", max_size=14), st.booleans())
def test_no_amount_is_offered_against_itself(key, is_time):
    others = other_amounts(key, is_time)

    assert key not in others
    assert len(set(others)) == len(others)
