import pytest

from generation.corpora.table import SUFFIX, new_table
from generation.reading.patterns.asking import ask
from generation.reading.patterns.files import load_patterns, write_patterns
from itembank.files.tables import TableError
from tests.commands import run

pytestmark = pytest.mark.models

SEEDS = """Question,Answer
Who designed the bridge?,Maria Lopez
Who wrote the anthem?,John Baker
Who painted the ceiling?,Anna Weber
Who built the harbour?,Peter Novak
Is it raining?,no
"""
CORPUS = """Maria Lopez designed the bridge. The bridge was designed by Maria Lopez.
John Baker wrote the anthem. The anthem was written by John Baker.
The ceiling was painted around 1850 by Anna Weber.
"""


@pytest.fixture
def shipped(shelves):
    return shelves.fixtures / "reading" / "patterns.tsv"


@pytest.fixture
def questions(shelves, shipped):
    def about(text, path=shipped):
        [[sentence]] = shelves.naming_parser().parse([text])
        return {q.text: q for q in ask(load_patterns(path), sentence, shelves.taxonomy())}

    return about


@pytest.fixture
def learn(tmp_path, monkeypatch):
    monkeypatch.setenv("CLOZEWISE_DATA", str(tmp_path / "data"))

    def learn(*options, seeds=SEEDS, corpus=CORPUS):
        (tmp_path / "seeds.csv").write_text(seeds)
        (tmp_path / "corpus.txt").write_text(corpus)
        return run("patterns", "learn", tmp_path / "seeds.csv", tmp_path / "corpus.txt", *options)

    return learn


@pytest.mark.parametrize(
    ("text", "question", "answer", "source"),
    [
        ("The map was drawn by Maria Lopez.", "Who drew the map?", "Maria Lopez", "strong"),
        ("The walls were built in 1820.", "When were the walls built?", "1820", "strong"),
        ("The mill closed on May 3, 1920.", "When did the mill close?", "May 3, 1920", "inflected"),
        ("Otters live in rivers.", "Where do otters live?", "rivers", "inflected"),
        (
            "The baker put the tray on a shelf.",
            "Who put the tray on a shelf?",
            "The baker",
            "strong",
        ),
        ("In 1990, John Baker won the race.", "Who won the race in 1990?", "John Baker", "strong"),
        ("John Baker, a farmer, set up a shop.", "Who set up a shop?", "John Baker", "strong"),
        (
            "Accra, the capital of Ghana, grew fast.",
            "What is the capital of Ghana?",
            "Accra",
            "weak",
        ),
        (
            "John Baker, the mayor of Leeds, left.",
            "Who was the mayor of Leeds?",
            "John Baker",
            "weak",
        ),
    ],
)
def test_the_shipped_patterns_ask_about_a_sentence(text, question, answer, source, questions):
    asked = questions(text)[question]

    assert (asked.answer.text, asked.source) == (answer, f"{source} pattern")
    assert 0 < asked.features["precision"] <= 1


@pytest.mark.parametrize(
    "text",
    [
        "The map was not drawn by Maria Lopez.",
        "Maria Lopez never won the race.",
        "Maria Lopez almost won the race.",
        "The map may have been drawn by Maria Lopez.",
        "Some people believe that Maria Lopez won the race.",
        "If Maria Lopez won the race, the town would cheer.",
        "According to a rumour, Maria Lopez won the race.",
        "Maria Lopez won no races.",
        "Maria Lopez won the race?",
        "Maria Lopez won it.",
        "She won the race.",
        "Maria Lopez won the other race.",
        "The bank invested in Peru.",
        "The mill closed in two weeks.",
        "We toured Chile, Peru, Bolivia and Brazil.",
    ],
)
def test_nothing_is_asked_that_is_unstated_or_needs_its_context(text, questions):
    assert not questions(text)


def test_only_a_name_keeps_the_capital_that_opened_its_sentence(questions):
    assert "What does Jainism teach?" in questions("Jainism teaches patience.")
    assert "Where were potatoes grown?" in questions("Potatoes were grown in Peru.")


def test_who_is_asked_of_people_only(questions):
    assert "Who destroyed the barn?" not in questions("The storm destroyed the barn.")


def test_a_list_is_not_cut_short(questions):
    asked = questions("Otters, herons, frogs and newts live in rivers.")

    assert "Where do otters live?" not in asked


def test_patterns_that_other_seeds_bear_out_are_learned_and_can_ask(learn, questions, tmp_path):
    result = learn("--output", tmp_path / "own.tsv")

    learned = {each.text: each.precision for each in load_patterns(tmp_path / "own.tsv")}
    assert learned.keys() == {"{ANSWER} {VBD} {NP}", "{NP} was {VBN} by {ANSWER}"}
    assert learned["{ANSWER} {VBD} {NP}"] == 0.25  # half of one other seed's sentences, and none
    assert "Line 5 is skipped: no sentence" in result.stderr
    assert "Line 6 is skipped: “Is it raining?”" in result.stderr
    assert list(questions("The cup was won by Tom Reed.", tmp_path / "own.tsv")) == [
        "Who won the cup?"
    ]


def test_with_no_corpus_file_the_added_corpora_are_searched(tmp_path):
    (tmp_path / "seeds.csv").write_text(SEEDS)
    with new_table(tmp_path / "corpora" / f"own{SUFFIX}") as table:
        table.executemany("INSERT INTO sentences VALUES (?)", zip(CORPUS.splitlines()))

    result = run("patterns", "learn", tmp_path / "seeds.csv", env={"CLOZEWISE_DATA": str(tmp_path)})

    assert "{NP} was {VBN} by {ANSWER}" in result.stdout


def test_the_threshold_drops_the_less_precise_pattern(learn):
    _, *rows = learn("--threshold", 0.3).stdout.splitlines()

    assert [row.split("\t")[2] for row in rows] == ["{NP} was {VBN} by {ANSWER}"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"seeds": "a,b\n1,2\n"}, "the columns “question” and “answer”"),
        ({"seeds": "question,answer\n"}, "no seeds"),
        ({"seeds": "question,answer\nWho won?,\n"}, "Line 2 needs both"),
        ({"seeds": "question,answer,class\nWho won?,Ito,PERSON\n"}, "the class “PERSON”"),
        ({"seeds": "question,answer\n" + "Who wrote the anthem?,Baker\n" * 2}, "No pattern"),
        ({"corpus": ""}, "corpus.txt: The file is empty"),
    ],
)
def test_a_failure_to_learn_is_explained_and_keeps_the_old_file(files, message, learn, tmp_path):
    (tmp_path / "own.tsv").write_text("old")

    result = learn("--output", tmp_path / "own.tsv", **files)

    assert result.exit_code == 1
    assert message in result.stderr
    assert (tmp_path / "own.tsv").read_text() == "old"


def test_the_shipped_file_is_read_and_written_unchanged(shipped):
    assert write_patterns(load_patterns(shipped)) == shipped.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("links", "arcs", "needs the columns"),
        ("HUM:ind", "HUM", "line 2, “HUM” is not one"),
        ("strong", "good", "strong, inflected or weak"),
        ("0.5", "nan", "from 0 to 1"),
        ("dobj>2", "", "needs a link"),
        ("dobj>2", "dobj>3", "do not all lead"),
        ("dobj>2", "dobj>9", "do not all lead"),
        ("{NP}?", "{THING}?", "“{THING}” is not a slot"),
        ("{NP}?", "{NP2}?", "the question's slots"),
        ("Who", "Did", "wh-phrase"),
    ],
)
def test_a_faulty_patterns_file_is_explained(right, wrong, message, tmp_path):
    text = (
        "class,question,pattern,links,about,type,precision\n"
        "HUM:ind,Who {VBD} {NP}?,{ANSWER} {VBD} {NP},nsubj>2 top dobj>2,,strong,0.5\n"
    )
    (tmp_path / "own.csv").write_text(text.replace(right, wrong))

    with pytest.raises(TableError) as error:
        load_patterns(tmp_path / "own.csv")

    assert message in str(error.value)
