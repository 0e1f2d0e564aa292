import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from clozewise.cli import main
from itembank.files.spreadsheets import xlsx_bytes
from tutor.research.score_files import ScoresError, read_scores
from tutor.research.statistics.items import draw
from tutor.research.statistics.paired import kappa, mcnemar, paired_t
from tutor.research.statistics.rates import estimate

LSAT = Path(__file__).parents[3] / "shared/data/logs/lsat.csv"
SIX = ["1111", "1110", "1100", "1010", "0100", "0000"]


def analyse(tmp_path, data):
    (file := tmp_path / "marks").write_bytes(data if isinstance(data, bytes) else data.encode())
    return CliRunner().invoke(main, ["analyse", str(file)])


def table(header, row):
    return "\r\n".join([*header, *(row(n, marks) for n, marks in enumerate(SIX, 1))])


@pytest.mark.parametrize(
    "data",
    [
        table(["a,b,c,d"], lambda n, marks: ",".join(marks)),
        table([], lambda n, marks: "\t".join(marks)),
        table(["1,2,3,4"], lambda n, marks: ",".join(marks)),
        table(["0,1,2,3"], lambda n, marks: ",".join(marks)),
        table([",0,1,2,3"], lambda n, marks: f"{n - 1},{','.join(marks)}"),
        table(['"a","b","c","d"'], lambda n, marks: f'"{n}",{",".join(marks)}'),
        table(["Code,a,b,c,d"], lambda n, marks: f"{n},{','.join(marks)}"),
        table(["Who,a,b,c,d,"], lambda n, marks: f"x,{','.join(marks).replace('0', '')},"),
        table([], lambda n, marks: ",".join(f"{int(mark):.18e}" for mark in marks)),
        table(["a,b,c,d"], lambda n, m: ",".join(str(x == "1").upper() for x in m)),
        table(
            ["Quiz 1", "", "Élève;Q1;Q2;Q3;Q4;Total"],
            lambda n, marks: f"Zoë {n};{',00;'.join(marks)};{marks.count('1')}",
        ).encode("utf-16")
        + "\r\nAverage;0,67;0,67;0,5;0,17;2".encode("utf-16-le"),
        xlsx_bytes("Marks", [["ID", *"abcd"], *([n, *map(int, m)] for n, m in enumerate(SIX))], {}),
    ],
    ids=range(12),
)
def test_moodles_figures_come_from_a_table_however_it_was_saved(tmp_path, data):
    found = json.loads(analyse(tmp_path, data).stdout)

    assert [round(item["facility"], 3) for item in found["items"]] == [0.667, 0.667, 0.5, 0.167]
    assert [round(i["discrimination"], 3) for i in found["items"]] == [0.625, 0.213, 0.522, 0.489]
    assert round(found["alpha"], 3) == 0.667


@pytest.mark.parametrize("blank", ["", "-", "NA"])
def test_a_first_learner_with_no_marks_is_not_taken_for_the_header(blank):
    scores = read_scores(f"Name,a,b\nAna,{blank},{blank}\nBo,1,0".encode(), 10**6)

    assert (scores.names, scores.marks) == (["a", "b"], [[0, 1], [0, 0]])


@pytest.mark.parametrize("blank", ["-", "NA"])
def test_a_line_with_no_name_and_no_marks_is_neither_the_header_nor_a_learner(blank):
    scores = read_scores(f"Name,a,b\n,{blank},{blank}\nBo,1,0".encode(), 10**6)

    assert (scores.names, scores.marks) == (["a", "b"], [[1], [0]])
    assert "line 2" in scores.notes[0]


@pytest.mark.skipif(not LSAT.exists(), reason="The LSAT answers are not in this repository.")
def test_the_lsat_gives_its_published_figures(tmp_path):
    found = json.loads(analyse(tmp_path, LSAT.read_bytes()).stdout)

    assert [item["facility"] for item in found["items"]] == [0.924, 0.709, 0.553, 0.763, 0.87]
    assert round(found["alpha"], 3) == 0.295


@pytest.mark.parametrize("data", ["a,b\n1,1\n1,1", "a,b\n1,0", "a\n1\n0"])
def test_no_variance_gives_null_and_says_so(tmp_path, data):
    result = analyse(tmp_path, data)

    assert json.loads(result.stdout)["alpha"] is None
    assert "not enough data" in result.stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows of marks"),
        ("a,b\nA,C\nB,D", "No column holds marks"),
        ("a,b\n1,0\n1,x", "Line 3 has “x” under “b”"),
        ("a,b\n1,0\n1,4", "Line 3 has “4” under “b”"),
        ("a,b\n1,0\n1,0,1\n0,0", "Line 3 has 3 cells, and not 2"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, data, message):
    result = analyse(tmp_path, data)

    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text('01a2.,;-"\n\t', max_size=30))
def test_any_text_gives_marks_from_zero_to_one_or_a_message(text):
    try:
        names, marks, _ = read_scores(text.encode(), 10**6)
    except ScoresError:
        return
    assert np.array(marks).shape == (len(names), len(marks[0]))
    assert all(0 <= mark <= 1 for column in marks for mark in column)


def test_an_interval_covers_the_truth_when_learners_differ_widely():
    random, learners = np.random.default_rng(0), np.repeat(range(10), 30)

    def covers():
        low, high = estimate(
            random.random(300) < random.beta(3, 1.5, 10)[learners], learners
        ).interval
        return low <= 2 / 3 <= high

    assert 0.92 <= np.mean([covers() for _ in range(300)]) <= 0.99  # unclustered, about 0.65


def test_an_interval_is_wilsons_for_one_answer_each_and_absent_for_one_learner():
    assert estimate([1] * 8 + [0] * 2, range(10)).interval == pytest.approx(
        (0.490, 0.943), abs=1e-3
    )
    assert estimate([1, 1, 1, 1], [1, 1, 2, 2]).interval == estimate([1, 1], [1, 2]).interval
    assert estimate([1, 0], [1, 1]).interval is None
    assert estimate([], []).rate is None


def test_an_option_is_plausible_only_if_it_draws_three_per_cent_of_each_half():
    scores = np.arange(200.0)

    def chosen_by(*learners):
        return draw(np.isin(scores, learners).astype(float), scores)

    assert chosen_by(0, 1, 2, 197, 198, 199).is_plausible
    assert not chosen_by(*range(50), 198, 199).is_plausible
    assert draw(np.array([0.0, 1, 0, 0]), np.array([0.0, 1, 1, 2])) == (0.25, 0.25)


def test_paired_statistics_give_textbook_figures_or_none():
    first, second = [1] * 25 + [0] * 25, [1] * 20 + [0] * 5 + [1] * 10 + [0] * 15

    assert kappa(first, second).kappa == pytest.approx(0.4)
    assert mcnemar(list(map(bool, first)), list(map(bool, second))) == pytest.approx(
        (5, 10, 0.3018), abs=1e-4
    )
    assert kappa([1, 1], [1, 1]).kappa is None
    assert mcnemar([True], [True]).p is None
    assert paired_t([1, 2], [0, 1]) == (1, None, None, None, None)
