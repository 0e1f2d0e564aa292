import pytest
import stanza
from stanza.utils.conll import CoNLL

from generation.corpora.formats.reference import parse_conllu
from generation.language.stanza_parser import sentences_of
from generation.prepositions.gaps import find_gaps
from generation.prepositions.patterns import practises
from generation.prepositions.phrases import Triple
from tests.generation.corpus_samples import TREES, as_conllu

pytestmark = pytest.mark.models


def triples(sentence):
    return [gap.phrase.triple for gap in find_gaps(sentence)]


@pytest.mark.parametrize("text", TREES)
def test_spacy_stanza_and_conllu_give_the_same_gaps(text, parse):
    document = CoNLL.conll2doc(input_str=as_conllu(text) + "\n\n")
    assert isinstance(document, stanza.Document)

    for sentence in (parse(text), parse_conllu(as_conllu(text)), sentences_of(document)[0]):
        assert triples(sentence) == TREES[text][1]
        assert all("".join(gap.slot) == text for gap in find_gaps(sentence))


@pytest.mark.parametrize(
    "text",
    [
        "She wants to leave early.",
        "Please turn off the light.",
        "He ran out of the room.",
        "We went out in spite of the rain.",
        "They sell fruit such as apples.",
        "Of course they know.",
        "It was a face-to-face meeting.",
        "About fifty people came.",
        "She joined the Ministry of Health.",
    ],
)
def test_what_is_no_choice_of_preposition_is_no_gap(text, parse):
    assert triples(parse(text)) == []


@pytest.mark.parametrize(
    ("text", "triple"),
    [
        ("We met on Tuesday.", ("meet", "on", "(day)")),
        ("We met in March.", ("meet", "in", "(month)")),
        ("We met on 4 March.", ("meet", "on", "(day)")),
        ("We met in 1999.", ("meet", "in", "(year)")),
        ("We take care of the plants.", ("care", "of", "plant")),
    ],
)
def test_words_that_behave_alike_share_a_usage(text, triple, parse):
    assert triples(parse(text)) == [triple]


@pytest.mark.parametrize(
    ("usage", "pattern"),
    [("depend on weather", "depend on"), ("work at night", "at night"), ("be in bed", "in bed")],
)
def test_the_pattern_is_the_pair_that_governs(usage, pattern, shelves):
    assert str(practises(Triple(*usage.split()), shelves.counts()).pattern) == pattern


def test_a_quote_mark_whose_partner_is_in_another_sentence_is_left_out(parse):
    (gap,) = find_gaps(parse("“We depend on the rain."))

    assert gap.slot.before == "We depend "


def test_the_last_word_is_no_neighbour_of_an_opening_preposition(shelves):
    (sentence,) = next(shelves.parser().parse(["In winter the lake is cold"]))

    assert [gap.phrase.triple for gap in find_gaps(sentence)] == [("be", "in", "winter")]
