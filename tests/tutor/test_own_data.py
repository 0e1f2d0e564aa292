from django.urls import reverse

from itembank.models import Bank
from tests.cast import (
    MONDAY,
    choose,
    make_classroom,
    make_item,
    make_learner,
    make_researcher,
    make_typed,
    show,
    tallies,
    tap,
    type_in,
)
from tests.tutor.exporting import GUARDIAN, LATER, make_study, practise_for_days, sit, take_part
from tutor.accounts.models import User
from tutor.practice import models
from tutor.practice.alerts import open_alerts, report
from tutor.practice.suspects import find_suspect_items
from tutor.practice.tallying import catch_up, recount_class
from tutor.research.own_data.erasing import erase_learner
from tutor.research.sharing import share
from tutor.studies.lifecycle import end


def test_a_learner_sees_who_their_class_is_shared_with(phone, classroom, teacher):
    page = reverse("own_data:page")
    assert page in phone.get(reverse("practice:home")).text
    assert "not shared" in phone.get(page).text

    share(classroom, make_researcher(), teacher)

    assert "Dr Franklin" in phone.get(page).text


def test_the_download_gives_away_no_result_until_a_study_ends(phone, learner, classroom):
    make_item(classroom.own_bank, usage="depend on you")
    tap(show(make_learner(classroom, "Bo"), classroom, MONDAY), True, MONDAY)
    report(tap(show(learner, classroom, MONDAY), False, MONDAY).showing, "unclear", MONDAY)
    study = make_study(make_researcher(), Bank.objects.create())
    sit(participant := take_part(study, learner), 0, False, True)
    sit(participant, 1, True)

    during = phone.get(reverse("own_data:download")).json()
    end(study, LATER)
    after = phone.get(reverse("own_data:download")).json()

    assert (during["account"]["name"], during["studies"][0]["guardian"]) == ("Ana", GUARDIAN)
    assert (during["reports"][0]["problem"], len(during["reviews"])) == ("unclear", 1)
    assert [each.get("correct") for each in during["answers"]] == [False, None, None, None]
    assert not {"reason", "follows_number", "condition"} & during["answers"][-1].keys()
    assert [each["correct"] for each in after["answers"]] == [False, False, True, True]


def test_deleting_needs_a_confirmation_and_works_for_a_guest(client_of, db):
    browser, page = client_of(User.objects.create(origin="guest")), reverse("own_data:delete")
    assert "no class and no study" in browser.get(reverse("own_data:page")).text

    browser.get(page)
    browser.post(page)
    assert User.objects.exists()

    assert "is deleted" in browser.post(page, {"is_sure": "on"}, follow=True).text
    assert not User.objects.exists()


def test_the_tallies_are_as_if_a_deleted_learner_had_never_answered(learner, classroom):
    make_typed(classroom.own_bank)
    type_in(show(learner, classroom, MONDAY), "I am Ana", "k", now=MONDAY)
    classroom.own_bank.items.update(status="retired")
    practise_for_days(classroom, [learner, make_learner(classroom, "Bo")])
    sit(take_part(make_study(make_researcher(), Bank.objects.create()), learner), 0, False)
    catch_up(classroom)
    tap(show(learner, classroom), False)  # and not counted yet
    assert "i am ana" in str(tallies())

    erase_learner(learner)

    after = tallies()
    recount_class(classroom)
    assert after == tallies()
    assert all(after)
    assert "i am ana" not in str(after)
    assert models.Answer.objects.count() == 15


def test_alerts_go_once_nothing_is_left_to_raise_them(classroom):
    make_item(classroom.own_bank)
    learners = [make_learner(classroom, f"Pupil {n}") for n in range(13)]
    showings = [show(learner, classroom) for learner in learners]
    for showing in showings:
        type_in(showing)  # "I don't know"
    models.Answer.objects.update(responses=[{"option": 2, "text": "of"}])
    for showing in showings[:2]:
        report(showing, "two-right", MONDAY)
    catch_up(classroom)
    find_suspect_items()

    def causes():
        return set(open_alerts(classroom).values_list("cause", flat=True))

    erase_learner(learners[0])
    assert causes() == {"reported", "preferred", "unpicked"}
    erase_learner(learners[1])
    assert causes() == set()


def test_an_alert_that_went_to_the_items_own_class_goes_too(classroom, teacher):
    make_item(classroom.own_bank)
    other = make_classroom(teacher, "Year 9")
    other.banks.add(classroom.own_bank)
    learners = [choose(make_learner(other, f"L{n}"), other, "of").learner for n in range(12)]
    catch_up(other)
    find_suspect_items()
    assert open_alerts(classroom).exists()

    erase_learner(learners[0])

    assert not open_alerts(classroom).exists()
