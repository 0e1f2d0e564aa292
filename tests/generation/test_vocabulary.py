"""Vocabulary items, with the real parser, language model, dictionary and general translator."""

from dataclasses import replace

import pytest

from generation.documents.paragraphs import paragraphs_of
from generation.errors import ModelUnavailableError, UnusableTextError
from generation.language.masked_lm import Slot
from generation.language.progress import quiet
from generation.language.resources import TRANSLATOR
from generation.language.translation import CTranslator, converted
from generation.orders import Order
from generation.toolkit import round_trip
from generation.vocabulary.forms import roots
from generation.vocabulary.routes import Chosen, choose_routes
from generation.whole_text import Request, draft_marked_text, draft_text
from itembank.content import Kind, Level, Role
from tests.cast import MARKET

pytestmark = pytest.mark.models

GERMAN = Chosen("de", 1)  # by the general translator


@pytest.fixture
def said():
    return []


@pytest.fixture
def draft(shelves, said):
    def of(text, everything=False, **order):
        order = Order(**{"kinds": [Kind.VOCABULARY], "routes": [GERMAN]} | order)
        way = draft_marked_text if "[" in text else draft_text
        request = Request(paragraphs_of(text), order, everything=everything)
        return way(request, shelves, quiet, said.append)

    return of


def pool(draft):
    return [each.text for each in draft.candidates]


def test_the_round_trip_completes_long_words_and_can_start_a_sentence(shelves):
    slots = [
        Slot("She spoke about her new job with great ", "enthusiasm", "."),
        Slot("“", "Unfortunately", ", the train was late again.”"),
    ]

    long, first = round_trip(GERMAN, Order(), shelves, quiet).substitutes(slots)

    assert long["enthusiasm"] > 0.3
    assert {"excitement", "admiration"} <= long.keys()
    assert first["unfortunately"] > first["sadly"] > 0.001
    assert 0.5 < sum(long.values()) <= 1.01


def test_a_batch_reads_as_its_sentences_do_alone(shelves):
    trip = round_trip(GERMAN, Order(), shelves, quiet)
    short = Slot("The ", "house", " is very old.")
    long = Slot("After many years of hard work they finally ", "bought", " a farm.")

    (alone,), (together, _) = trip.substitutes([short]), trip.substitutes([short, long])

    assert together["house"] == pytest.approx(alone["house"], abs=0.1)


def test_a_text_gives_one_item_for_a_sentence_and_one_for_a_word(draft):
    drafts = draft(MARKET.read_text(encoding="utf-8"))

    assert len(drafts) >= 4
    assert len({d.content.sentence for d in drafts}) == len(drafts)
    assert len({d.content.practises for d in drafts}) == len(drafts)
    for each in drafts:
        assert {c.text for c in each.candidates if not c.fits} >= {
            *each.content.texts(Role.DISTRACTOR)
        }
        assert 50 < len(each.candidates) <= 100
        all_roots = [root for word in [each.content.key, *pool(each)] for root in roots(word)]
        assert len(set(all_roots)) == len(all_roots)


def test_an_option_records_the_pivot_and_the_model_behind_it(draft):
    (item,) = draft("Can I [borrow] a pen from you until tomorrow?", everything=True)

    lend = next(each for each in item.candidates if each.text == "lend")

    assert lend.evidence["round-trip"]["pivots"]["de"]["model"] == TRANSLATOR.default
    assert str(item.content.practises.usage) == "borrow (verb)"


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("She has [taken] the wrong bus again.", "given", "gave"),
        ("He [walked] to school in the rain.", "drove", "driven"),
        ("The [buses] were all late.", "trains", "train"),
        ("[Suddenly] the lights went out.", "Slowly", "slowly"),
        ("1) [Boil] the water in a large pan.", "Fry", "fry"),
        ("It was an [honest] mistake.", "innocent", "sincere"),
    ],
)
def test_options_are_in_the_keys_form(text, present, absent, draft):
    (item,) = draft(text, everything=True, routes=[])

    assert present in pool(item)
    assert absent not in pool(item)


@pytest.mark.parametrize(
    ("text", "also_right"),
    [
        ("The film [begins] at eight o'clock.", {"starts", "ends", "finishes"}),
        ("They live in a [big] house near the river.", {"large", "small", "huge"}),
        ("Please [close] the door when you leave.", {"shut", "lock", "open"}),
    ],
)
def test_a_second_right_answer_is_never_offered(text, also_right, draft):
    (item,) = draft(text, everything=True, routes=[])

    assert also_right <= {each.text for each in item.candidates if each.fits}
    assert not also_right & set(item.content.texts(Role.DISTRACTOR))


def test_a_marked_word_that_cannot_be_a_gap_says_why(draft, said):
    drafts = draft(
        "We visited [London] with [them].\n\nA joke helps to break the [ice].\n\n"
        "Never [give] up.\n\nMy favourite thing is a [spoon].\n\nShe [has] gone home.\n\n"
        "He likes to [paint], so he painted the wall.\n\nWe are [gon]na win.",
        routes=[],
    )

    assert drafts == []
    assert [line.partition("declined: ")[2] for line in said] == [
        "it is a name.",
        "it is not a noun, a verb, an adjective or an adverb.",
        "it is part of the fixed phrase “break the ice”.",
        "it is part of the fixed phrase “give up”.",
        "its sentence does not determine it, since quite different words would do.",
        "it is an auxiliary verb.",
        "its sentence has it twice, which gives it away.",
        "it is part of a longer word.",
    ]


@pytest.mark.parametrize("source", ["round-trip", "masked-lm", "vectors"])
def test_each_source_can_be_chosen_alone(source, draft):
    routes = [GERMAN] * (source == "round-trip")
    text = "Please [remind] me to call the dentist."

    (item,) = draft(text, everything=True, sources=[source], routes=routes)

    assert {tuple(each.evidence) for each in item.candidates} == {(source,)}


def test_words_are_picked_near_the_classs_level_or_from_a_list(draft, said):
    text = """Can I borrow a pen from you? Please tell me the truth.
    Restaurants must comply with the hygiene rules."""

    def keys(**order):
        return {each.content.key for each in draft(text, routes=[], everything=True, **order)}

    assert "comply" in keys(level=Level.B2) - keys(level=Level.A1)
    assert keys(words=["borrowing", "zebra"]) == {"borrow"}
    assert said == ["Not in the text: zebra."]
    with pytest.raises(UnusableTextError, match="Not in the text"):
        keys(words=["zebra"])


def test_the_published_recipe_aligns_and_filters_by_tag_and_synonym(draft, shelves):
    (item,) = draft("She [told] the truth.", everything=True, recipe=(12, 20))

    synonyms = [each.text for each in item.candidates if each.fits]
    assert "said" in synonyms
    assert not {*synonyms, "told", "tell", "the"} & set(item.content.texts(Role.DISTRACTOR))


@pytest.fixture
def without_opus(shelves, tmp_path):
    """As on a server that has the general translator, and can get no other."""
    shelves.store.fetch(TRANSLATOR, quiet)
    choices = {
        f"CLOZEWISE_MT_EN_{code}": str(tmp_path / "none") for code in ("DE", "ES", "FR", "ZH")
    }
    return replace(shelves, store=replace(shelves.store, choices=choices))


def test_first_languages_come_first_and_a_pivot_that_cannot_be_had_is_reported(without_opus, said):
    chosen = choose_routes(without_opus, [], ["zh", "tr", "fr"], quiet, said.append)

    assert [each.pivot for each in chosen] == ["fr", "de", "es"]
    (message,) = said
    assert message.startswith("Translation through Chinese was left out. CLOZEWISE_MT_EN_ZH names")


def test_with_no_pivot_the_other_sources_go_on_unless_there_are_none(without_opus, said):
    def run(**order):
        text = paragraphs_of("Can I [borrow] a pen from you?")
        request = Request(text, Order([Kind.VOCABULARY], pivots=["zh"], **order), everything=True)
        return draft_marked_text(request, without_opus, quiet, said.append)

    assert "lend" in pool(run()[0])
    with pytest.raises(ModelUnavailableError, match="No pivot"):
        run(sources=["round-trip"])


def test_loading_a_translator_leaves_the_language_model_its_threads(shelves):
    import torch

    shelves.translator(TRANSLATOR)  # so that its 8-bit copy is there
    folder, threads = shelves.store.locate(TRANSLATOR), torch.get_num_threads()

    CTranslator(folder, converted(folder, shelves.store.cache)).translate(["Good morning."], 1)

    assert torch.get_num_threads() == threads
