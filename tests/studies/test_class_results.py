"""A shared class's results, whatever has or has not been answered in it."""

import re

import pytest
from django.urls import reverse

from tests.cast import DAY, MONDAY, make_item, make_question, make_typed, show, tap, type_in
from tutor.research.sharing import share


@pytest.fixture
def page(lab, classroom, researcher, teacher):
    """It has no NaN, and each of its tables can be downloaded."""
    share(classroom, researcher, teacher)
    url = reverse("research:class_results", args=[classroom.pk])

    def opened(**query):
        text = lab.get(url, query).text
        files = [b"".join(lab.get(url + name)) for name in re.findall(r'href="(\S+\.csv)"', text)]
        assert not re.search(r"\b(nan|None|inf)\b", text + str(files), re.IGNORECASE)
        return text

    return opened


def test_a_class_with_no_answers_has_not_enough_data_and_a_link_to_its_export(page, classroom):
    assert page().count("There is not enough data.") == 4
    assert f"{reverse('export:exports')}?cohort=class-{classroom.pk}" in page()
    assert "before the first day" in page(since="2027-02-01", until="2027-01-01")


def test_what_a_learner_typed_is_not_shown(page, classroom, learner):
    make_typed(classroom.own_bank)
    type_in(show(learner, classroom, MONDAY), "Desdemona", "k", now=MONDAY)

    assert "0 of 1" in page()
    assert "desdemona" not in page().lower()


def test_one_learners_gaps_and_reading_give_rates_with_no_interval(page, classroom, learner):
    for noun in ("weather", "rain"):
        make_item(classroom.own_bank, f"It depends [on] the {noun}.", "depend on weather")
    make_question(classroom.own_bank)
    type_in(show(learner, classroom, MONDAY, topic="reading"), now=MONDAY)  # "I don't know"
    for day in (MONDAY, MONDAY + DAY):
        tap(show(learner, classroom, day), False, day)

    assert "Who built the bridge?" in page()
    assert "not enough data for an interval" in page()
    assert page(since="2028-01-01").count("There is not enough data.") == 4
