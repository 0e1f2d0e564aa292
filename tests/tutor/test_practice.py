import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from django.db import connection
from django.urls import reverse

from itembank.editing import set_status
from itembank.models import Explanation
from itembank.starter import starter_bank
from tests.cast import DAY, MONDAY, make_classroom, make_fillers, make_item, make_learner, show, tap
from tutor.practice.models import Answer, Showing


def answer_url(showing):
    return reverse("practice:answer", args=[showing.pk])


def place_of(showing, rightly):
    return [option.is_accepted for option in showing.options].index(rightly)


@pytest.fixture
def missed(classroom, learner):
    """A wrong answer to "depend on weather", with similar and other items left to show."""
    make_item(classroom.own_bank, "It depends [on] the weather.", "depend on weather")
    answer = tap(show(learner, classroom, MONDAY), rightly=False, now=MONDAY)
    make_item(starter_bank(), "Crops depend [on] the weather.", "depend on weather")
    make_item(starter_bank(), "Success depends [on] luck.", "depend on luck")
    make_fillers(starter_bank(), 12)
    return answer


def practise(learner, classroom, count, now=MONDAY, seed=0):
    return [
        tap(show(learner, classroom, now, seed * 100 + n), True, now).showing for n in range(count)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_mistake_brings_one_unseen_similar_item_3_to_6_later(seed, missed, learner, classroom):
    (follow_up,) = [s for s in practise(learner, classroom, 9, seed=seed) if s.follows == missed]

    assert 3 <= follow_up.position - missed.showing.position <= 6
    assert (follow_up.reason, follow_up.match, follow_up.is_unseen) == (
        "follow-up",
        "pattern",
        True,
    )


def test_the_exact_match_is_saved_for_the_next_day(missed, learner, classroom):
    practise(learner, classroom, 7)

    review, *others = practise(learner, classroom, 4, MONDAY + DAY)

    assert (review.follows, review.reason, review.match) == (missed, "review", "exact")
    assert {each.reason for each in others} == {"new"}


def test_a_sentence_repeats_only_when_nothing_is_like_it(learner, classroom):
    item = make_item(classroom.own_bank)
    tap(show(learner, classroom, MONDAY), rightly=False, now=MONDAY)
    make_fillers(classroom.own_bank, 8)

    (again,) = [each for each in practise(learner, classroom, 7) if each.follows]

    assert (again.version, again.match, again.is_unseen) == (item.version, "repeat", False)


def test_learners_see_approved_items_only_and_their_teachers_first(learner, classroom, outsider):
    for status in ("draft", "rejected", "paused", "retired"):
        make_item(classroom.own_bank, f"A {status} one [on] it.", status=status)
    make_item(make_classroom(outsider).own_bank, "Another class's [on] it.")
    starter = make_item(starter_bank(), "The starter's [on] it.")
    own = make_item(classroom.own_bank, "The teacher's [on] it.")

    shown = [each.version.item for each in practise(learner, classroom, 4)]

    assert shown == [own, starter, own, starter]


def test_a_reload_resumes_the_item_unless_it_was_withdrawn(learner, classroom):
    make_fillers(classroom.own_bank, 2)
    showing = show(learner, classroom, MONDAY)
    assert show(learner, classroom, MONDAY + timedelta(hours=2), seed=1) == showing

    item = showing.version.item
    set_status(item, "rejected", bank=item.bank, seen_version_id=item.current_id)

    assert show(learner, classroom, MONDAY + timedelta(hours=2)).version != showing.version


def test_a_session_ends_after_ten_answers_or_thirty_idle_minutes(learner, classroom):
    make_fillers(classroom.own_bank, 12)

    sessions = [each.session_id for each in practise(learner, classroom, 11)]
    later = show(learner, classroom, MONDAY + timedelta(minutes=31))

    assert len(set(sessions[:10])) == 1
    assert len({sessions[9], sessions[10], later.session_id}) == 3


def test_the_page_says_nothing_of_the_key_until_it_is_answered(phone, learner, classroom):
    item = make_item(classroom.own_bank)
    Explanation.objects.create(bank=item.bank, item=item, text="Depend takes on.")
    showing = show(learner, classroom)

    page = phone.get(reverse("practice:session", args=[showing.session_id])).text

    buttons = re.findall(r'<button class="option" name="choice" value="(\d)">(\w+)</button>', page)
    assert buttons == [(str(n), option.text) for n, option in enumerate(showing.options)]
    assert "Depend takes" not in page
    assert phone.get(answer_url(showing)).status_code == 405
    assert "Depend takes on." in phone.post(answer_url(showing), {"choice": 0}).text


def test_the_key_is_in_no_fixed_place(learner, classroom):
    make_fillers(classroom.own_bank, 30)

    assert {place_of(each, True) for each in practise(learner, classroom, 30)} == {0, 1, 2, 3}


def test_a_second_post_returns_the_first_result(phone, learner, classroom):
    make_item(classroom.own_bank)
    showing = show(learner, classroom)

    phone.post(answer_url(showing), {"choice": place_of(showing, False), "latency_ms": "1500"})
    again = phone.post(answer_url(showing), {"choice": place_of(showing, True)})

    assert "The answer is" in again.text
    assert list(Answer.objects.values_list("is_correct", "latency_ms")) == [(False, 1500)]


@pytest.mark.parametrize("choice", ["4", "-1", "on", ""])
def test_an_option_that_was_not_shown_is_refused(choice, phone, learner, classroom):
    make_item(classroom.own_bank)

    assert phone.post(answer_url(show(learner, classroom)), {"choice": choice}).status_code == 400
    assert not Answer.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_make_one_showing_and_one_answer(learner, classroom, client_of):
    make_fillers(classroom.own_bank, 5)

    def at_once(action):
        def run(client):
            try:
                return action(client).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(10) as pool:
            return set(pool.map(run, [client_of(learner) for _ in range(20)]))

    start = reverse("practice:start", args=[classroom.pk])
    assert at_once(lambda client: client.post(start, follow=True)) == {200}
    url = answer_url(Showing.objects.get())
    assert at_once(lambda client: client.post(url, {"choice": 0})) == {200}
    assert Answer.objects.count() == 1


def test_an_answer_keeps_its_local_day(teacher):
    classroom = make_classroom(teacher, time_zone="Pacific/Honolulu")
    make_item(classroom.own_bank)

    answer = tap(show(make_learner(classroom, "Kai"), classroom, MONDAY), True, MONDAY)

    assert (answer.local_day, answer.first_language) == (date(2027, 1, 3), "es")


@pytest.mark.parametrize(("cookie", "zone"), [("Asia%2FTokyo", "Asia/Tokyo"), ("../x", "UTC")])
def test_the_browsers_zone_is_used_if_it_is_one(cookie, zone, phone, learner, classroom):
    make_item(classroom.own_bank)
    phone.cookies["zone"] = cookie

    phone.post(answer_url(show(learner, classroom)), {"choice": 0, "latency_ms": "NaN"})

    assert list(Answer.objects.values_list("time_zone", "latency_ms")) == [(zone, None)]


def test_an_empty_class_says_so(phone, classroom):
    page = phone.post(reverse("practice:start", args=[classroom.pk]), follow=True)

    assert "Nothing to practise yet" in page.text


def test_a_guest_practises_the_starter_bank_and_is_marked_as_one(client, classroom):
    make_item(classroom.own_bank, "A class's own [on] it.")
    make_item(starter_bank(), "Anyone's [on] it.")

    page = client.post(reverse("practice:try_it"), follow=True)
    client.post(answer_url(page.context["showing"]), {"choice": 0})

    assert "Anyone" in page.text
    assert Answer.objects.get().origin == "guest"
