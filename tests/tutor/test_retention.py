from datetime import date

from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from tests.cast import DAY, MONDAY, make_item, make_learner, show, tap
from tests.pages import download
from tests.properties import seeded
from tutor.practice.models import Showing
from tutor.practice.retention import Event, Rate, find_pairs


@seeded(100)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 1), st.integers(1, 4), st.booleans(), st.booleans(), st.integers(0, 3)
        )
    )
)
def test_each_answer_is_paired_with_the_first_unseen_similar_item_of_a_later_day(rows):
    rows.sort(key=lambda row: row[:2])
    events = [
        Event(n, learner, date(2027, 1, day), is_correct, is_unseen, usage, usage // 2)
        for n, (learner, day, is_correct, is_unseen, usage) in enumerate(rows)
    ]
    expected = set()
    for n, first in enumerate(events):
        similar = [
            each
            for each in events[n + 1 :]
            if (each.learner, each.pattern) == (first.learner, first.pattern)
        ]
        checks = [each for each in similar if each.is_unseen and each.day > first.day]
        expected |= {(first, check, similar.index(check)) for check in checks[:1]}

    assert {(pair.first, pair.check, pair.exposures) for pair in find_pairs(events)} == expected


def test_the_page_and_the_download_agree_on_retention(desk, classroom):
    learners = [make_learner(classroom, name) for name in "ABC"]
    make_item(classroom.own_bank, "It depends [on] the weather.", "depend on weather")
    for learner, rightly in zip(learners, (False, False, True), strict=True):
        tap(show(learner, classroom, MONDAY), rightly, MONDAY)
    Showing.objects.filter(answer=None).delete()  # preloaded while there was just one sentence
    make_item(classroom.own_bank, "Crops depend [on] the weather.", "depend on weather")
    for learner, rightly in zip(learners, (True, False, True), strict=True):
        tap(show(learner, classroom, MONDAY + 2 * DAY), rightly, MONDAY + 2 * DAY)

    page = desk.get(reverse("desk:results", args=[classroom.pk])).context
    rows = download(desk, classroom, "retention")

    assert [(r["learner"], r["measure"], r["check_correct"]) for r in rows] == [
        ("A", "retention", "1"),
        ("B", "retention", "0"),
        ("C", "control", "1"),
    ]
    assert {(r["match"], r["delay_days"], r["usage"]) for r in rows} == {
        ("exact", "2", "depend on weather")
    }
    assert page["rates"]["retention_exact"].percent == 50
    assert page["rates"]["control_exact"].percent == 100
    assert page["rates"]["answers"] == Rate(3, 6)
    assert [(str(row.usage), row.rate.wrong) for row in page["missed"]] == [
        ("depend on weather", 3)
    ]


def test_the_answers_download_keeps_accents_and_defuses_formulas(desk, classroom):
    make_item(classroom.own_bank, "-1 depends [on] café.")
    answer = tap(show(make_learner(classroom, "=Zoë()"), classroom, MONDAY), False, MONDAY)

    (row,) = download(desk, classroom, "answers")

    assert (row["learner"], row["stem"]) == ("'=Zoë()", "'-1 depends ___ café.")
    assert (row["key"], row["chosen"], row["correct"]) == ("on", answer.text, "0")
    assert row["options"].split(" | ") == [option.text for option in answer.showing.options]
    assert row["answered_at"] == "2027-01-04T09:00:00+00:00"
