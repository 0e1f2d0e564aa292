import pytest
import stanza
from stanza.utils.conll import CoNLL

from generation.corpora.formats.reference import parse_conllu
from generation.language.stanza_parser import sentences_of
from generation.prepositions.gaps import find_gaps
from generation.prepositions.patterns import practises
from generation.prepositions.phrases import Triple

pytestmark = pytest.mark.models

# Form, lemma, part of speech, tag, head and relation of each word, in Universal Dependencies.
TREES = {
    "They kick the ball into the goal": (
        "They they PRON PRP 2 nsubj|kick kick VERB VBP 0 root|the the DET DT 4 det|"
        "ball ball NOUN NN 2 obj|into into ADP IN 7 case|the the DET DT 7 det|"
        "goal goal NOUN NN 2 obl",
        [("kick", "into", "goal")],
    ),
    "She is in Maya's garden": (
        "She she PRON PRP 6 nsubj|is be AUX VBZ 6 cop|in in ADP IN 6 case|"
        "Maya Maya PROPN NNP 6 nmod:poss|'s 's PART POS 4 case|garden garden NOUN NN 0 root",
        [("be", "in", "garden")],
    ),
    "He is good at making friends": (
        "He he PRON PRP 3 nsubj|is be AUX VBZ 3 cop|good good ADJ JJ 0 root|"
        "at at SCONJ IN 5 mark|making make VERB VBG 3 advcl|friends friend NOUN NNS 5 obj",
        [("good", "at", "make")],
    ),
    "We gave up because of rain": (
        "We we PRON PRP 2 nsubj|gave give VERB VBD 0 root|up up ADP RP 2 compound:prt|"
        "because because ADP IN 6 case|of of ADP IN 4 fixed|rain rain NOUN NN 2 obl",
        [],
    ),
    "I want to talk to them": (
        "I I PRON PRP 2 nsubj|want want VERB VBP 0 root|to to PART TO 4 mark|"
        "talk talk VERB VB 2 xcomp|to to ADP IN 6 case|them they PRON PRP 4 obl",
        [("talk", "to", "(someone)")],
    ),
}


def as_conllu(text):
    words = (word.split() for word in TREES[text][0].split("|"))
    rows = (
        "\t".join([str(number), *word[:4], "_", *word[4:], "_", "_"])
        for number, word in enumerate(words, 1)
    )
    return "\n".join([f"# text = {text}", *rows])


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
