"""The tap, and the learner's pages."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import polib
import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from clozewise.environment import shipped
from itembank.models import Explanation
from itembank.starter import starter_bank
from tests.cast import (
    DAY,
    MONDAY,
    PASSWORD,
    make_classroom,
    make_fillers,
    make_item,
    make_learner,
    place_of,
    review,
    show,
    tap,
)
from tests.pages import CARD, answer_url, class_url
from tests.studies.cast import make_families
from tutor.desk.demo import set_up_demo
from tutor.practice.models import Answer, Showing, StoredMemory


def test_the_page_says_nothing_of_the_key_until_it_is_answered(phone, learner, classroom):
    for item in make_fillers(classroom.own_bank, 2):
        Explanation.objects.create(bank=item.bank, item=item, text=f"Note on {item.pk}.")
    showing = show(learner, classroom)

    page = phone.get(class_url(classroom)).text
    feedback, preloaded = phone.post(answer_url(showing), {"choice": 0}).text.split("<template>")

    buttons = re.findall(r'name="choice" value="(\d)">(\w+)</button>', page)
    assert buttons == [(str(n), option.text) for n, option in enumerate(showing.options)]
    assert phone.get(answer_url(showing)).status_code == 405
    assert f"Note on {showing.version.item_id}." in feedback
    assert 'class="option"' in preloaded
    for hidden in ("Note on", "is-right", "This one was new"):
        assert hidden not in page + preloaded


def test_the_key_is_in_no_fixed_place(learner, classroom):
    make_fillers(classroom.own_bank, 30)

    places = {
        place_of(tap(show(learner, classroom), True, seed=n).showing, True) for n in range(30)
    }

    assert places == {0, 1, 2, 3}


def test_a_tap_makes_a_fixed_number_of_queries(
    phone, learner, classroom, django_assert_num_queries
):
    make_fillers(classroom.own_bank, 12)
    for _ in range(3):
        showing = show(learner, classroom)
        form = {"choice": place_of(showing, True)}
        # 2 for the sign-in, 2 for the transaction, 4 reads and 6 writes for the answer,
        # 3 reads and a write for the next item, and 1 for the explanation.
        with django_assert_num_queries(19):
            phone.post(answer_url(showing), form, headers=CARD)


def test_a_second_post_returns_the_first_result_and_the_same_next_item(phone, learner, classroom):
    make_fillers(classroom.own_bank, 5)
    showing = show(learner, classroom)

    form = {"choice": place_of(showing, False), "latency_ms": "1500"}
    first = phone.post(answer_url(showing), form, headers=CARD)
    again = phone.post(answer_url(showing), {"choice": place_of(showing, True)}, headers=CARD)

    assert again.text == first.text
    assert list(Answer.objects.values_list("is_correct", "latency_ms")) == [(False, 1500)]


@pytest.mark.parametrize("choice", ["4", "-1", "on", "", "9" * 5000])
def test_an_option_that_was_not_shown_is_refused(choice, phone, learner, classroom):
    make_item(classroom.own_bank)

    assert phone.post(answer_url(show(learner, classroom)), {"choice": choice}).status_code == 400
    assert not Answer.objects.exists()


def test_not_knowing_is_a_mistake_with_no_choice(phone, learner, classroom):
    make_item(classroom.own_bank, usage="depend on you")

    page = phone.post(answer_url(show(learner, classroom)), {"choice": "unknown"})

    assert "The answer is" in page.text
    assert Answer.objects.get().responses == [{"option": None, "text": ""}]
    assert StoredMemory.objects.get().due_on == timezone.localdate() + DAY


def test_an_item_withdrawn_in_mid_session_keeps_its_answer_but_is_not_resumed(
    phone, learner, classroom
):
    make_fillers(classroom.own_bank, 3)
    showing = show(learner, classroom)
    review(showing.version.item, "rejected")

    other = show(learner, classroom)
    page = phone.post(answer_url(showing), {"choice": 0})

    assert other != showing
    assert "Your teacher has changed this question" in page.text
    assert (Answer.objects.get().showing, page.context["question"].id) == (showing, other.pk)


def test_a_session_ends_after_ten_answers_or_thirty_idle_minutes(learner, classroom):
    make_fillers(classroom.own_bank, 14)

    answers = [tap(show(learner, classroom, MONDAY), True, MONDAY) for _ in range(11)]
    late = tap(show(learner, classroom, MONDAY), True, MONDAY + timedelta(minutes=31))
    later = show(learner, classroom, MONDAY + timedelta(minutes=32))

    sessions = [each.showing.session_id for each in answers]
    assert len(set(sessions[:10])) == 1
    assert len({sessions[9], sessions[10], later.session_id}) == 3
    assert late.showing.session.ended_at == MONDAY


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_make_one_showing_and_one_answer(learner, classroom, client_of):
    make_fillers(classroom.own_bank, 5)

    def at_once(action):
        def run(client):
            try:
                return action(client).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(20) as pool:
            return set(pool.map(run, [client_of(learner) for _ in range(20)]))

    assert at_once(lambda client: client.get(class_url(classroom))) == {200}
    url = answer_url(Showing.objects.get())
    assert at_once(lambda client: client.post(url, {"choice": 0})) == {200}
    assert (Answer.objects.count(), Showing.objects.count()) == (1, 2)


def test_an_answer_keeps_its_local_day_and_travel_turns_nothing_back(teacher):
    classroom = make_classroom(teacher, time_zone="Pacific/Kiritimati")
    make_item(classroom.own_bank, usage="depend on you")
    learner = make_learner(classroom, "Kai")
    first = tap(show(learner, classroom, MONDAY), False, MONDAY)
    classroom.time_zone = "Pacific/Honolulu"
    classroom.save()

    second = tap(show(learner, classroom, MONDAY), True, MONDAY)

    assert (first.local_day, second.local_day) == (date(2027, 1, 4), date(2027, 1, 3))
    assert StoredMemory.objects.get().due_on == date(2027, 1, 5)


@pytest.mark.parametrize(("cookie", "zone"), [("Asia%2FTokyo", "Asia/Tokyo"), ("../x", "UTC")])
def test_the_browsers_zone_is_used_if_it_is_one(cookie, zone, phone, learner, classroom):
    make_item(classroom.own_bank)
    phone.cookies["zone"] = cookie

    phone.post(answer_url(show(learner, classroom)), {"choice": 0, "latency_ms": "NaN"})

    assert list(Answer.objects.values_list("time_zone", "latency_ms")) == [(zone, None)]


def test_an_empty_class_says_so(phone, classroom):
    assert "Nothing to practise yet" in phone.get(class_url(classroom)).text


def test_home_shows_what_is_due_and_the_feedback_says_why_it_came(phone, learner, classroom):
    item = make_item(classroom.own_bank, usage="depend on you")
    Explanation.objects.create(bank=item.bank, item=item, text="Depend takes on.")
    yesterday = timezone.now() - DAY
    tap(show(learner, classroom, yesterday), False, yesterday)
    Showing.objects.filter(answer=None).delete()
    make_item(classroom.own_bank, "We depend [on] you.", "depend on you")

    home = phone.get(reverse("practice:home")).text
    showing = show(learner, classroom)
    feedback = phone.post(answer_url(showing), {"choice": place_of(showing, True)}).text

    assert "1 thing to review today" in home
    assert "1 day in a row" in home
    assert "You missed one like this yesterday." in feedback
    assert "2 days in a row" in phone.get(reverse("practice:home")).text
    assert "Depend takes on." in phone.get(reverse("practice:mistakes")).text
    charts = phone.get(reverse("practice:progress")).context
    assert [(name, rate.percent) for name, rate in charts["retention"]] == [("After 1 day", 100)]
    assert [(name, rate.percent) for name, rate in charts["by_preposition"]] == [("on", 50)]
    assert [(name, rate.total) for name, rate in charts["by_level"]] == [("A2", 2)]


def test_what_the_teacher_has_rejected_is_gone_from_the_learners_pages(phone, learner, classroom):
    item = make_item(starter_bank(), "It depends [in] you.")
    showing = tap(show(learner, classroom), False).showing
    assert "It depends" in phone.get(reverse("practice:mistakes")).text

    review(item, "rejected", classroom.own_bank)

    assert "It depends" not in phone.get(reverse("practice:mistakes")).text
    assert "teacher has changed" in phone.post(answer_url(showing), {"choice": 0}).text
    assert phone.get(reverse("practice:starter")).url == reverse("practice:home")
    assert phone.post(reverse("practice:answer", args=[10**20]), {"choice": 0}).status_code == 404


def test_a_guest_practises_the_starter_bank_and_keeps_their_progress_on_joining(client, classroom):
    make_item(classroom.own_bank, "A class's own [on] it.")
    make_item(starter_bank(), "Anyone relies [on] it.", "rely on it")
    page = client.post(reverse("practice:try_it"), follow=True)
    client.post(
        reverse("practice:answer", args=[page.context["question"].id]), {"choice": "unknown"}
    )

    form = {"name": "Bo", "password": PASSWORD, "first_language": "sv"}
    client.post(reverse("classes:join", args=[classroom.code]), form)

    learner = classroom.enrolments.get().learner
    assert "Anyone" in page.text
    assert (learner.origin, Answer.objects.get().origin) == ("real", "guest")
    assert StoredMemory.objects.get().learner == learner
    assert "Anyone" in client.get(reverse("practice:mistakes")).text


@pytest.mark.parametrize(
    ("page", "lands"), [("/practice/progress/",) * 2, ("//x.example", "/practice/")]
)
def test_signing_in_again_leads_back_but_only_to_our_pages(page, lands, client, learner, classroom):
    form = client.get(reverse("classes:enter_code"), {"code": classroom.code, "next": page}).url

    assert client.post(form, {"name": "Ana", "password": PASSWORD}).url == lands
    client.post(reverse("accounts:sign_out"))
    assert classroom.code in client.get(reverse("accounts:sign_in")).text


def test_the_learners_pages_follow_the_browsers_language_and_the_desk_does_not(phone, desk):
    arabic = {"Accept-Language": "ar-EG"}

    assert '<html lang="ar" dir="rtl">' in phone.get(reverse("practice:home"), headers=arabic).text
    assert '<html lang="en" dir="ltr">' in desk.get(reverse("desk:home"), headers=arabic).text
    phone.post(reverse("accounts:language"), {"language": "es"})
    assert "Practicar" in phone.get(reverse("practice:home"), headers=arabic).text


@pytest.mark.parametrize(
    "source", sorted(shipped("locale").glob("*/*/*.po")), ids=lambda p: p.parts[-3]
)
def test_each_translation_is_whole_and_compiled(source):
    def messages(catalogue):
        return {entry.msgid: (entry.msgstr, entry.msgstr_plural) for entry in catalogue}

    assert polib.pofile(source).percent_translated() == 100
    assert messages(polib.mofile(source.with_suffix(".mo"))) == messages(polib.pofile(source))


def test_the_demo_is_made_once_marked_simulated_and_can_be_signed_in_to(db, client):
    make_families(count=60)
    set_up_demo(MONDAY)
    count = Answer.objects.count()

    demo = set_up_demo(MONDAY)

    assert Answer.objects.filter(origin="simulated").count() == count > 1000
    teacher = {"username": demo.teacher, "password": demo.teachers_password}
    assert "(simulated)" in client.post(reverse("accounts:sign_in"), teacher, follow=True).text
    learner = {"name": demo.learner, "password": demo.learners_password}
    assert client.post(reverse("classes:come_back", args=[demo.code]), learner).status_code == 302
