"""Which item comes when, through the real queries."""

from datetime import timedelta
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from clozewise.environment import shipped
from itembank.models import Item
from itembank.revisions import revised
from itembank.starter import load_starter, starter_bank
from itembank.starter_files import read_starter
from itembank.storing import add_version
from tests.cast import (
    DAY,
    MONDAY,
    make_classroom,
    make_fillers,
    make_item,
    make_learner,
    review,
    show,
    tap,
)
from tutor.practice.ability import chance
from tutor.practice.calibrating import recalibrate_items
from tutor.practice.memory import Memory, after_success
from tutor.practice.models import Showing, Skill, StoredMemory
from tutor.practice.policy import REVIEWS_A_DAY
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.state import read_progress
from tutor.practice.tallying import count_waiting_answers


def practise(learner, classroom, count, now=MONDAY, seed=0, knows=lambda showing: True):
    shown = []
    for n in range(count):
        showing = show(learner, classroom, now, seed * 100 + n)
        tap(showing, knows(showing), now, seed * 100 + n)
        shown.append(showing)
    return shown


def with_wrong_options(item, *wrong):
    old = item.version.content
    add_version(item, revised(old, old.stem, [old.key], wrong))
    return item


def add_similar():
    for text in ("Crops depend [on] the weather.", "Our trip depends [on] good weather."):
        make_item(starter_bank(), text, "depend on weather")
    for noun in ("luck", "money", "time", "you"):
        make_item(starter_bank(), f"Success depends [on] {noun}.", f"depend on {noun}")


@pytest.fixture
def missed(classroom, learner):
    """A wrong answer to "depend on weather", with similar and other items left to show."""
    make_item(classroom.own_bank, "It depends [on] the weather.", "depend on weather")
    showing = show(learner, classroom, MONDAY)
    make_fillers(classroom.own_bank, 70)
    add_similar()
    return tap(showing, rightly=False, now=MONDAY)


@pytest.fixture
def starter(db):
    load_starter(read_starter(shipped("fixtures") / "starter"))


@pytest.mark.parametrize("seed", range(5))
def test_a_mistake_brings_one_unseen_similar_item_3_to_6_later(seed, missed, learner, classroom):
    (again,) = [s for s in practise(learner, classroom, 9, seed=seed) if s.follows == missed]

    assert 3 <= again.position - missed.showing.position <= 6
    assert (again.reason, again.match, again.is_unseen) == ("follow-up", "pattern", True)


def test_reviews_grow_apart_and_exact_matches_go_to_day_one_and_week_two(
    missed, learner, classroom
):
    practise(learner, classroom, 7)

    reviews = [
        (day, each.match)
        for day in range(1, 16)
        for each in practise(learner, classroom, 3, MONDAY + day * DAY)
        if each.follows == missed
    ]

    days = [0, *(day for day, _ in reviews)]
    gaps = [later - earlier for earlier, later in pairwise(days)]
    assert gaps[:3] == sorted(gaps[:3])
    assert gaps[2] > gaps[0]
    assert [day for day, match in reviews if match == "exact"] == [1, days[-1]]
    assert 12 <= days[-1] <= 14


@pytest.mark.parametrize(("is_standing_in", "controls"), [(False, 2), (True, 0)])
def test_an_item_that_follows_up_another_usage_is_no_control(is_standing_in, controls):
    firsts = [Memory(usage=1, pattern=1, answer=number) for number in range(12)]

    later = [after_success(each, MONDAY.date(), False, is_standing_in) for each in firsts]

    assert sum(each.due_on is not None for each in later) == controls


def test_a_follow_up_left_unanswered_gives_way_to_the_next_days_review(missed, learner, classroom):
    while (showing := show(learner, classroom, MONDAY)).follows != missed:
        tap(showing, True, MONDAY)

    first = show(learner, classroom, MONDAY + DAY)

    assert (first.follows, first.reason, first.match) == (missed, "review", "exact")


def test_a_usage_that_is_missed_again_comes_back_sooner(classroom):
    make_item(classroom.own_bank, "It depends [on] the weather.", "depend on weather")

    def stability(name, results):
        learner = make_learner(classroom, name)
        for day, rightly in enumerate(results):
            tap(show(learner, classroom, MONDAY + day * DAY), rightly, MONDAY + day * DAY)
        memory = StoredMemory.objects.get(learner=learner)
        return memory.stability

    assert stability("Often", [False, False, False, True]) < stability("Once", [False, True]) / 2


def test_the_follow_up_offers_the_option_that_was_wrongly_chosen(learner, classroom):
    first = make_item(classroom.own_bank, "It depends [on] you.", "depend on you")
    with_wrong_options(first, "by")
    showing = show(learner, classroom, MONDAY)
    make_fillers(classroom.own_bank, 8)
    for noun in ("luck", "time", "money"):
        make_item(starter_bank(), f"It depends [on] {noun}.", f"depend on {noun}")
    with_wrong_options(Item.objects.last(), "of", "at", "to", "by")
    tap(showing, False, MONDAY)

    (again,) = [each for each in practise(learner, classroom, 7) if each.reason == "follow-up"]

    assert sorted(option.text for option in again.options) == ["at", "by", "of", "on"]


def test_a_spare_is_shown_to_the_learners_whom_it_tempts(classroom):
    item = make_item(classroom.own_bank, "I dream [about] home.", "dream about home")
    with_wrong_options(item, "under", "until", "since", "with")

    def options(language):
        return {
            o.text for o in show(make_learner(classroom, language, language), classroom).options
        }

    assert "with" in options("es")
    assert options("und") == {"about", "under", "until", "since"}


def test_a_sentence_repeats_only_when_nothing_is_like_it(learner, classroom):
    item = make_item(classroom.own_bank)
    showing = show(learner, classroom, MONDAY)
    make_fillers(classroom.own_bank, 8)
    tap(showing, rightly=False, now=MONDAY)

    (again,) = [each for each in practise(learner, classroom, 7) if each.follows]

    assert (again.version, again.match, again.is_unseen) == (item.version, "repeat", False)


def test_some_right_answers_return_once_as_controls(starter, learner, classroom):
    first = practise(learner, classroom, 30)

    later = practise(learner, classroom, 10, MONDAY + DAY)
    later += practise(learner, classroom, 10, MONDAY + 14 * DAY)

    controls = [each for each in later if each.reason == "control"]
    assert 3 <= len({each.follows_id for each in controls}) == len(controls) <= 8
    assert {each.match for each in controls} == {"exact"}
    assert controls[0].follows.showing in first


def test_a_week_away_brings_no_wall_of_reviews(starter, learner, classroom):
    practise(learner, classroom, 70, knows=lambda showing: showing.reason != "new")

    reasons = [each.reason for each in practise(learner, classroom, 40, MONDAY + 7 * DAY)]

    assert reasons.count("review") + reasons.count("control") == REVIEWS_A_DAY
    assert "new" in reasons[1:5]


def test_new_items_start_at_the_classs_level_and_follow_the_learner(starter, teacher):
    def levels(class_level, name, rightly):
        classroom = make_classroom(teacher, level=class_level)
        shown = practise(make_learner(classroom, name), classroom, 12, knows=lambda _: rightly)
        return [each.version.level for each in shown if each.reason == "new"]

    strong, weak = levels(2, "Strong", True), levels(4, "Weak", False)

    assert (strong[0], weak[0]) == (2, 4)
    assert strong[-1] >= 4
    assert weak[-1] <= 2


def test_after_a_dozen_answers_new_items_are_right_three_times_in_four(starter, teacher):
    classroom = make_classroom(teacher, level=3)
    random, chances = Random(0), []
    for n, ability in enumerate((0.2, 0.5, 0.8, 1.1, 1.4, 1.7)):

        def its_chance(showing, ability=ability):
            return chance(ability, showing.version.item.difficulty)

        shown = practise(
            make_learner(classroom, f"L{n}"),
            classroom,
            35,
            knows=lambda showing: random.random() < its_chance(showing),
        )
        chances += [its_chance(each) for each in shown[12:] if each.reason == "new"]

    assert 0.73 <= fmean(chances) <= 0.82


def test_learners_see_approved_items_only_and_their_teachers_first(learner, classroom, outsider):
    for status in ("draft", "rejected", "paused", "retired"):
        make_item(classroom.own_bank, f"A {status} one [on] it.", status=status)
    make_item(make_classroom(outsider).own_bank, "Another class's [on] it.")
    forked = make_item(starter_bank(), "Rejected here [on] it.")
    review(forked, "rejected", classroom.own_bank)
    reserve = make_item(classroom.own_bank, "A reserve [on] it.", is_reserve=True)
    starters = make_item(starter_bank(), "The starter's [on] it.")
    own = make_item(classroom.own_bank, "The teacher's [on] it.")

    shown = [each.version.item for each in practise(learner, classroom, 5)]

    assert shown == [own, starters, reserve, own, starters]


def test_a_topic_gives_only_its_items(starter, learner, classroom):
    topics = set()
    for _ in range(5):
        showing = show(learner, classroom, topic="food")
        topics.add(showing.version.item.topic)
        tap(showing, True)

    assert topics == {"food"}


def test_a_preloaded_item_is_not_seen_until_it_is_resumed(learner, classroom):
    make_fillers(classroom.own_bank, 3)
    tap(show(learner, classroom, MONDAY), True, MONDAY)
    preloaded = Showing.objects.get(displayed_at=None)

    resumed = show(learner, classroom, MONDAY + timedelta(hours=2))

    assert (resumed, resumed.displayed_at) == (preloaded, MONDAY + timedelta(hours=2))
    assert resumed.session_id != preloaded.session_id


def test_a_rebuild_from_the_answers_gives_the_same_state(starter, learner, classroom):
    random = Random(1)
    for day in (0, 1, 4, 15):
        practise(learner, classroom, 12, MONDAY + day * DAY, knows=lambda _: random.random() < 0.6)

    def state():
        tables = (model.objects.order_by("pk").values() for model in (StoredMemory, Skill))
        return read_progress(learner.pk), *map(list, tables)

    before = state()
    rebuild_learner(learner)

    assert state() == before
    assert before[0].streak == 1


def test_difficulty_changes_by_the_periodic_job_and_by_real_answers_only(classroom):
    item = make_item(classroom.own_bank)
    for n in range(8):
        learner = make_learner(classroom, f"L{n}")
        learner.origin = "real" if n < 4 else "guest"
        learner.save()
        tap(show(learner, classroom), rightly=n >= 4)
    assert Item.objects.get().difficulty == item.difficulty

    count_waiting_answers()
    recalibrate_items()

    assert Item.objects.get().difficulty > item.difficulty + 0.8
