"""A study's usages are new to a participant, and nothing else shows them until it is over."""

from django.urls import reverse

from itembank.starter import starter_bank
from tests.cast import DAY, make_item, show, tap, work_through
from tests.studies.cast import link_of, set_up, sit
from tutor.classes.assigning import Source, assign
from tutor.practice.assignments import standings_of
from tutor.practice.models import Reservation
from tutor.studies.enrolling import release_finished
from tutor.studies.lifecycle import end
from tutor.studies.models import StudyItem


def test_a_study_takes_only_unseen_usages_and_keeps_them_out_of_practice_until_it_ends(
    lab, study, learner, phone, classroom, clock
):
    seen = tap(show(learner, classroom), True).showing.version.usage_id
    phone.post(link_of(study), {"consents": "on"})
    reserved = set(Reservation.objects.values_list("usage", flat=True))

    def practised():
        return {
            tap(show(learner, classroom, seed=n), False).showing.version.usage_id for n in range(9)
        }

    assert len(reserved) == 12
    assert seen not in reserved
    assert practised().isdisjoint(reserved)
    clock.go(days=4)  # and the first session is missed
    release_finished(clock.now)
    assert practised() & reserved


def test_somebody_who_has_met_too_much_is_told_so(study, learner, phone, classroom):
    for n in range(4):
        tap(show(learner, classroom, seed=n), True)

    page = phone.post(link_of(study), {"consents": "on"})

    assert "You cannot take part" in page.text
    assert not study.participants.exists()


def test_a_follow_up_does_not_reach_for_a_reserved_usage(study, learner, phone, classroom):
    phone.post(link_of(study), {"consents": "on"})
    reserved = Reservation.objects.earliest("pk").usage
    make_item(classroom.own_bank, "It leans [on] that.", f"{reserved.head} on that")
    starter_bank().items.exclude(usage=reserved).update(status="retired")

    shown = {tap(show(learner, classroom, seed=n), False).showing.version for n in range(8)}

    assert [each.stem for each in shown] == ["It leans ___ that."]


def test_a_later_assignment_waits_for_the_study_and_takes_no_marks_from_it(
    study, learner, phone, classroom, clock
):
    phone.post(link_of(study), {"consents": "on"})
    sit(phone, study, lambda _: False)
    source = Source("Everything", starter_bank().pk)
    (homework,) = assign(source, [classroom], classroom.today + DAY, size=42)

    during = work_through(learner, homework)

    assert len(during) == standings_of(learner.pk, [homework])[0].done == 2 * 3
    url = reverse("practice:assignment", args=[classroom.pk, homework.pk])
    assert "kept for your study" in phone.get(url).text
    end(study, clock.now)
    work_through(learner, homework)
    assert standings_of(learner.pk, [homework])[0].correct == 42


def test_another_study_cannot_show_what_one_has_reserved(lab, study, phone, clock):
    rating = set_up(lab, "rating", length=14)
    phone.post(link_of(study), {"consents": "on"})

    assert "Finish it first" in phone.post(link_of(rating), {"consents": "on"}).text
    assert not rating.participants.exists()
    end(study, clock.now)
    assert phone.post(link_of(rating), {"consents": "on"}).status_code == 302


def test_a_study_goes_round_the_usages_that_a_participant_is_rating(lab, study, phone):
    for seed in (1, 2):
        rating = set_up(lab, "rating", length=1, seed=seed)
        phone.post(link_of(rating), {"consents": "on"})
    rated = StudyItem.objects.exclude(study=study).values("version__usage")

    phone.post(link_of(study), {"consents": "on"})

    assert Reservation.objects.count() == 12
    assert not Reservation.objects.filter(usage__in=rated).exists()
