from dataclasses import replace
from io import BytesIO

import pytest

from generation.documents.lines import split_lines
from generation.documents.paragraphs import find_paragraphs
from generation.errors import UnusableTextError
from generation.language.carriers import fault_of, is_model_sentence
from generation.language.progress import quiet
from generation.language.word_lists import read_word_list
from generation.limits import Limits
from generation.orders import Order
from generation.prepositions.gaps import find_gaps
from generation.toolkit import load_grader, load_prepositions
from generation.whole_text import Request, draft_marked_text, draft_text
from itembank.content import Level, Role
from itembank.files.tables import TableError
from tests.cast import MARKET

pytestmark = pytest.mark.models


@pytest.fixture
def said():
    return []


@pytest.fixture
def draft(shelves, said):
    def of(text, way=draft_text, **options):
        request = Request(find_paragraphs(split_lines(text)), **options)
        return way(request, shelves, quiet, said.append)

    return of


def test_a_text_gives_one_item_for_a_sentence_best_first(draft):
    text = MARKET.read_text(encoding="utf-8")

    drafts = draft(text)

    assert len(drafts) >= 8
    assert len({each.content.sentence for each in drafts}) == len(drafts)
    assert [each.quality for each in drafts] == sorted((d.quality for d in drafts), reverse=True)
    for each in drafts:
        assert each.content.sentence in text.splitlines()[each.line - 1]
        safe = {candidate.text for candidate in each.candidates if not candidate.fits}
        assert 2 <= len(set(each.content.texts(Role.DISTRACTOR)) & safe) <= 3
        assert all(option.methods for option in each.content.options[1:])


def test_all_adds_those_below_the_cut_after_the_others(draft):
    text = MARKET.read_text(encoding="utf-8")

    drafts = draft(text, everything=True)

    doubts = [bool(each.doubt) for each in drafts]
    assert doubts == sorted(doubts)
    assert set(doubts) == {False, True}
    # Without it, a gap that cannot be its sentence's best is spared the closer look.
    assert {d.content.stem for d in drafts if not d.doubt} == {d.content.stem for d in draft(text)}


@pytest.mark.parametrize(
    ("text", "also_right"),
    [
        ("I had a long chat [with] my aunt.", {"about"}),
        ("She threw the ball [to] her brother.", {"at"}),
        ("This table is made [of] oak.", {"from"}),
        ("I got a present [from] my teacher.", {"for"}),
        ("We had lunch [at] the hotel.", {"in"}),
    ],
)
def test_a_second_right_answer_is_never_offered(text, also_right, draft):
    (item,) = draft(text, draft_marked_text, everything=True)

    assert not also_right & set(item.content.texts(Role.DISTRACTOR))
    assert all(each.fits for each in item.candidates if each.text in also_right)


def test_the_veto_works_without_its_closer_look_on_another_model(shelves, parse):
    chooser = load_prepositions(Order(), shelves).chooser
    chooser = replace(chooser, calibration=replace(chooser.calibration, signature="another"))

    (pool,) = chooser.pools(list(find_gaps(parse("We had lunch at the hotel."))))

    fits = {candidate.text: candidate.fits for candidate in pool}
    assert fits["in"]
    assert not fits["of"]


def test_options_take_the_case_of_a_key_that_starts_its_sentence(draft):
    (item,) = draft("[On] Monday we have a test.", draft_marked_text)

    assert item.content.stem == "___ Monday we have a test."
    assert all(option.text.istitle() for option in item.content.options)


def test_each_marked_gap_gives_an_item_or_a_reason(draft, said):
    drafts = draft(
        "I listen [to] music and I am fond [of] jazz.\n"
        "I want [to] sing because [of] you.\nPlease pick [up] the [pen].",
        draft_marked_text,
    )

    assert {(each.line, each.content.stem) for each in drafts} == {
        (1, "I listen ___ music and I am fond of jazz."),
        (1, "I listen to music and I am fond ___ jazz."),
    }
    assert said == [
        "Line 2: [to] is declined: it marks an infinitive.",
        "Line 2: [of] is declined: it is part of the fixed phrase “because of”.",
        "Line 3: [up] is declined: it is a particle of a phrasal verb.",
        "Line 3: [pen] is declined: it is not a preposition that Clozewise knows.",
    ]


def test_unmarked_brackets_and_markup_are_just_text(draft):
    text = "We depend on the <mask> report [sic] every day."

    assert [each.content.sentence for each in draft(text)] == [text]


def test_an_overlong_sentence_is_skipped_and_counted(draft, said):
    long = "We wait for the bus " + "and we wait " * 10 + "all day."

    drafts = draft(f"{long}\nIt depends on the weather.", limits=Limits(sentence_words=20))

    assert [each.content.key for each in drafts] == ["on"]
    assert said == ["1 sentence was skipped for having over 20 words."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("The sun shines. The birds sing.", "no sentence has a preposition"),
        ("A day at the beach\n\nThe end of summer", "headings"),
        ("She is good ___ maths and fond of art.", "no usable gap"),
    ],
)
def test_a_text_with_no_usable_gap_says_why(text, cause, draft):
    with pytest.raises(UnusableTextError, match=cause):
        draft(text)


@pytest.mark.parametrize(
    ("text", "fault", "is_model"),
    [
        ("My sister listens to music every day.", None, True),
        ("But that was too much for them.", None, False),
        ("He shot at the door with his gun.", None, False),
        ("I am tired of this shit, you know.", "not fit for a class", False),
        ("Walking in the hills with friends", "not a whole sentence", False),
    ],
)
def test_a_corpus_sentence_meets_a_higher_bar_than_a_teachers(text, fault, is_model, parse):
    assert (fault_of(parse(text)), is_model_sentence(parse(text))) == (fault, is_model)


def test_a_sentence_is_graded_by_its_words_and_the_teachers_list_comes_first(shelves, parse):
    easy = parse("My cat sleeps on the bed.")
    hard = parse("The tribunal's jurisprudence hinges on an idiosyncratic notion of sovereignty.")
    table = "Unit 1\nLevel;Headword\nB2;cat/kitten\nC1;cat".encode("utf-16")
    word_list = read_word_list("list.csv", BytesIO(table), Limits())

    assert load_grader(shelves).grade(easy) == Level.A1
    assert load_grader(shelves).grade(hard) >= Level.B2
    assert load_grader(shelves).by_hardest_word(hard) == Level.C2
    assert load_grader(shelves, word_list).grade(easy) == Level.B2


def test_a_word_list_with_a_bad_level_names_the_line():
    with pytest.raises(TableError, match="Line 3 has the level “easy”"):
        read_word_list("list.csv", BytesIO(b"word,level\ncat,A1\ndog,easy"), Limits())
