from collections import Counter
from datetime import date, timedelta
from random import Random
from statistics import fmean

from hypothesis import given, settings
from hypothesis import strategies as st

from itembank.content import Option, Role
from tutor.studies.design.materials import Material
from tutor.studies.design.retention import Family, Outcome, allot, parallel_sets, plan_session
from tutor.studies.design.timetable import Sat, timetable

OPTIONS = [Option("on", Role.ACCEPTED, id=1), Option("at", Role.DISTRACTOR, id=2)]
FIRST = date(2027, 1, 4)


def day(number):
    return FIRST + timedelta(days=number)


def test_groups_have_the_same_size_and_nearly_the_same_experts_grade():
    random = Random(1)
    materials = [
        Material(n, 1, str(n), "___", OPTIONS, n // 3 + 1, grade=random.choice([2, 5, 8, 11, 13]))
        for n in range(1_290)
    ]

    places = parallel_sets(materials, [], random, length=80, groups=5, human_items=0)

    grades = [[p.material.grade for p in places if p.group == group] for group in range(1, 6)]
    assert [len(each) for each in grades] == [80] * 5
    assert max(map(fmean, grades)) - min(map(fmean, grades)) < 0.2  # the paper's is 0.2
    assert {p.part for p in places if p.group} == {1}
    assert set(Counter((p.family, p.material.usage) for p in places).values()) == {3}


def test_a_family_that_was_met_gives_way_to_the_nearest_in_difficulty():
    families = [Family(n, 1 if n < 2 else None, n, True) for n in range(9)]

    allotted = allot(families, {1, 2}, group=1, length=2, random=Random(0))

    assert allotted[:2] == [0, 3]
    assert len(set(allotted) - {1, 2}) == 6
    assert allot(families, {1, 2, 3, 4}, group=1, length=2, random=Random(0)) is None


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.booleans(), max_size=20), st.integers(0, 10), st.randoms())
def test_a_session_follows_every_mistake_then_controls_and_is_always_full(marks, controls, random):
    last = [Outcome(n, n, is_correct) for n, is_correct in enumerate(marks)]

    planned = plan_session([last, []], range(100, 120), controls, random)

    followed = Counter(each.follows.is_correct for each in planned if each.follows)
    assert len({each.family for each in planned}) == 20
    assert followed[False] == marks.count(False)
    assert followed[True] == min(controls, marks.count(True))


def test_controls_are_fresh_before_they_are_old_and_old_before_they_were_mistakes():
    first = [Outcome(1, 1, False), Outcome(2, 2, True)]
    second = [Outcome(3, 1, True), Outcome(4, 2, True), Outcome(5, 3, True)]

    def controls(count):
        return {p.family for p in plan_session([first, second], [7, 8, 9], count, Random(0))}

    assert controls(1) == {3, 7, 8}
    assert controls(2) == {2, 3, 7}


def statuses(sat, today, **options):
    found = timetable(FIRST, [1, 14], 3, sat, day(today), **options)
    return [(each.status, each.opens_on and (each.opens_on - FIRST).days) for each in found]


def test_each_delay_runs_from_the_day_that_the_session_before_was_finished():
    sat = {1: Sat(day(0), day(0), 80, True), 2: Sat(day(2), day(3), 80, True)}

    assert statuses({}, 0) == [("due", 0), ("upcoming", None), ("upcoming", None)]
    assert statuses(sat, 3) == [("on time", 0), ("late", 1), ("upcoming", 17)]
    assert statuses(sat, 21)[2] == ("missing", 17)


def test_an_unfinished_session_holds_up_the_next_only_until_it_closes():
    sat = {1: Sat(day(0), day(0), 5, False)}

    assert statuses(sat, 3)[1] == ("upcoming", None)
    assert statuses(sat, 4)[1] == ("due", 4)
    assert statuses(sat, 8)[1:] == [("missing", 4), ("upcoming", 18)]


def test_missing_the_first_session_ends_it_and_ending_the_study_is_nobodys_absence():
    assert [status for status, _ in statuses({}, 4)] == ["missing"] * 3
    assert [status for status, _ in statuses({}, 2, has_ended=True)] == ["cancelled"] * 3
