from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import pytest
from scipy import stats

from itembank.content import Option, Role
from itembank.models import Item
from itembank.starter import load_starter, starter_bank
from itembank.starter_files import read_starter
from itembank.storing import create_items
from tests.cast import content, make_item
from tests.studies.cast import enrol, export, fill_in, results, set_up, sit
from tests.tutor.exporting import errors_in, rows_of
from tutor.research.sharing import share

GERMAN = {"round-trip": {"pivots": {"de": {"model": "m", "probability": 0.1}}}}
WRONG = [
    Option("at", Role.DISTRACTOR, ("round-trip",), GERMAN),
    Option("by", Role.DISTRACTOR, ("round-trip", "error"), GERMAN),
    Option("to", Role.DISTRACTOR, ("teacher",)),
    Option("of", Role.SPARE, ("import",)),
]
DESIGN = {"first_source": "pivot:de", "second_source": "teacher", "wrong_options": 2, "length": 8}


@pytest.fixture
def test(lab):
    for n in range(8):
        plain = content(f"Case {n} rests [on] this.", f"v{n} on n{n}")
        item = Item(bank=starter_bank(), kind="preposition", status="approved")
        create_items([(item, replace(plain, options=(plain.options[0], *WRONG)))])
    return set_up(lab, "comparison", **DESIGN)


def test_the_two_versions_differ_only_in_their_wrong_options(test):
    first, second = (sit(enrol(test, name)[0], test, lambda _: True) for name in ("ana", "bo"))

    for shown in (first, second):
        assert [each.condition for each in shown[:2]] == ["warm-up"] * 2
        assert Counter(each.condition for each in shown[2:]) == {"pivot:de": 3, "teacher": 3}
    assert [each.version for each in first] != [each.version for each in second]
    others = {each.version: [o.text for o in each.options] for each in second}
    for each in first:
        texts, other = [option.text for option in each.options], others[each.version]
        assert texts.index("on") == other.index("on")
        assert sorted(map(sorted, (texts, other))) == [["at", "by", "on"], ["of", "on", "to"]]


def test_the_page_tests_the_difference_by_sentence_without_the_warm_ups(lab, test):
    marks, chances = defaultdict(list), iter(Random(0).choices([0, 1], k=32))

    def is_right(showing):
        knows = showing.condition == "teacher" or next(chances) > 0
        marks[showing.condition, showing.version_id].append(knows)
        return knows

    for n in range(4):
        sit(enrol(test, f"p{n}")[0], test, is_right)
    page = results(lab, test)

    versions = sorted(version for condition, version in marks if condition == "teacher")
    means = [[sum(marks[c, v]) / 2 for v in versions] for c in ("pivot:de", "teacher")]
    ((sentences, *_, t, p),) = page["comparison test"].values()
    assert (sentences, t, p) == pytest.approx((6, *stats.ttest_rel(*means)))
    assert page["comparison"]["Typed in or imported"][0].count == 12
    assert page["selection"]["Pivot: German"][0].total == 24
    assert [row[:2] for row in page["alpha"].values()] == [[2, 6], [2, 6]]
    assert len(page["items"]) == 12


def test_its_export_is_valid_and_gives_the_pages_rates(lab, test, tmp_path):
    random = Random(0)
    for name in ("ana", "bo", "cy"):
        sit(enrol(test, name)[0], test, lambda _: random.random() < 0.6)

    folder = export(lab, test, tmp_path / "export")

    assert errors_in(folder) == []
    marks = Counter((row["condition"], row["correct"]) for row in rows_of(folder, "answers"))
    for source, label in test.sources.items():
        (rate,) = results(lab, test)["comparison"][label]
        assert (rate.count, rate.total - rate.count) == (marks[source, "1"], marks[source, "0"])


def test_a_classs_bank_can_be_compared_and_its_name_is_not_exported(
    lab, test, classroom, teacher, researcher, tmp_path
):
    share(classroom, researcher, teacher)
    for n in range(8):
        make_item(classroom.own_bank, f"Case {n} rests [on] this.", f"v{n} on n{n}")
    design = DESIGN | {"second_source": f"bank:{classroom.own_bank_id}"}
    assert "tick it under Banks" in fill_in(lab, "comparison", **design).text

    study = set_up(lab, "comparison", **design, banks=[starter_bank().pk, classroom.own_bank_id])

    (row,) = rows_of(export(lab, study, tmp_path / "export"), "cohorts")
    assert f"class-{classroom.pk}" in row["drawn_from"]
    assert classroom.name not in str(row)


def test_when_everybody_is_right_or_nobody_has_come_there_is_not_enough_data(lab, test):
    assert list(results(lab, test)["comparison test"].values()) == [[0, *[None] * 5]]
    for name in ("ana", "bo", "cy"):
        sit(enrol(test, name)[0], test, lambda _: True)

    page = results(lab, test)

    assert [row[-1] for row in page["comparison test"].values()] == [None]
    assert [row[-1] for row in page["alpha"].values()] == [None, None]
    assert {tuple(row[2:]) for row in page["items"].values()} == {(None, None, None)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"wrong_options": 3}, "These items have 0 with 3, 8 with 2, 8 with 1."),
        ({"second_source": "method:round-trip"}, "These items have 0 with 2"),
        ({"second_source": "pivot:de"}, "two different sources"),
        ({"length": 7}, "an even number"),
    ],
)
def test_a_test_that_cannot_be_made_is_refused_with_the_reason(lab, test, change, message):
    assert message in fill_in(lab, "comparison", **DESIGN | change).text


def test_two_first_languages_can_be_compared_on_the_starter_bank(lab, shelves):
    load_starter(read_starter(shelves.fixtures / "starter"))
    sources = {"first_source": "language:zh", "second_source": "language:ru"}

    study = set_up(lab, "comparison", **sources)

    assert study.items.count() == 64
