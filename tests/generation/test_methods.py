"""The paper's Table 2: for "kick the ball into the goal" they give with, in and to."""

from random import Random

import pytest

from generation.corpora.counts import Counts
from generation.prepositions.gaps import find_gaps
from generation.prepositions.methods import commonest, cooccurrence, learner_error, learner_revision
from generation.prepositions.paper import PaperMethod
from generation.prepositions.phrases import Triple
from tests.generation.corpora import mined

pytestmark = pytest.mark.models

KICK = Triple("kick", "into", "goal")

REFERENCE = """He kicked the chair with his foot.
She kicked the can with her boot.
They train with the goal of winning.
She kicked the ball towards the goal.
They kicked it towards the goal.
We kick stones towards the goal.
He kicked a hat towards the goal.
"""
ERRORS = """S He kicked it in the goal .
A 3 4|||R:PREP|||into|||REQUIRED|||-NONE-|||0

S You must kick the ball in the other team 's goal .
A 5 6|||R:PREP|||into|||REQUIRED|||-NONE-|||0

S She kicked it on the goal .
A 3 4|||R:PREP|||into|||REQUIRED|||-NONE-|||0
"""
DRAFTS = """draft 1,draft 2
He would kick the ball to his own goal.,It was sad. He would kick the ball into his own goal.
Do not kick the ball to your own goal.,Do not kick the ball towards your own goal.
We kick the ball at their goal.,We kick the ball into their goal.
They often kick the ball on the field.,They often kick the ball into the goal.
"""


@pytest.fixture
def counts(shelves, tmp_path):
    return Counts(
        [
            mined(shelves, tmp_path, "reference.txt", REFERENCE, "reference"),
            mined(shelves, tmp_path, "errors.m2", ERRORS, "errors", "zh"),
            mined(shelves, tmp_path, "drafts.csv", DRAFTS, "drafts"),
        ]
    )


def test_cooccurrence_gives_with_and_never_what_joins_both_words(counts):
    assert cooccurrence(KICK, counts) == {"with": 3}


def test_learner_error_gives_in(counts):
    assert learner_error(KICK, counts) == {"in": 2, "on": 1}
    assert commonest(learner_error(KICK, counts, "zh")) == "in"
    assert commonest(learner_error(KICK, counts, "ru")) is None


def test_learner_revision_gives_to_and_ignores_a_changed_object(counts):
    assert learner_revision(KICK, counts) == {"to": 2, "at": 1}


def test_paper_mode_makes_an_item_only_where_all_three_answer(counts, parse):
    paper = PaperMethod(counts, "", Random(0))

    _, options = paper.choose(list(find_gaps(parse("You kick the ball into the goal."))))
    nothing = paper.choose(list(find_gaps(parse("You kick the ball into the river."))))

    assert options == {"with": ["co-occurrence"], "in": ["error"], "to": ["revision"]}
    assert nothing is None
    assert paper.gaps == 2
    assert paper.coverage == {"co-occurrence": 2, "error": 1, "revision": 1, "all three": 1}
