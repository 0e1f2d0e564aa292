from django.test import Client
from django.urls import reverse

from tests.cast import MARKUP, PASSWORD, make_item, show, tap
from tests.studies.cast import (
    SMALL,
    enrol,
    fill_in,
    link_of,
    make_families,
    results,
    set_up,
    sit,
)
from tutor.accounts.models import User
from tutor.practice.models import Reservation
from tutor.research.models import Share
from tutor.studies.models import Study


def answered(lab, study):
    return sum(row[1].total for row in results(lab, study)["sessions"].values())


def test_nobody_is_enrolled_without_consenting(study, client):
    client.post(link_of(study), {"username": "ana", "password": PASSWORD, "first_language": "es"})

    assert not study.participants.exists()
    assert not User.objects.filter(username="ana").exists()


def test_a_participant_with_no_class_signs_in_again_and_finds_the_study(study):
    enrol(study, "Ana")
    details = {"username": "ana ", "password": PASSWORD}

    home = Client().post(reverse("accounts:sign_in"), details, follow=True)

    assert reverse("studies:study", args=[study.pk]) in home.text
    assert "A session is open" in home.text


def test_a_guest_who_enrols_keeps_their_account_and_counts_as_real(study, client):
    client.post(reverse("practice:try_it"))
    guest = User.objects.get(origin="guest")

    _, participant = enrol(study, "ana", client=client)

    assert (participant.user_id, participant.user.origin) == (guest.pk, "real")


def test_nothing_opens_or_shows_until_a_guardian_agrees_and_they_can_withdraw(lab, clock):
    make_families()
    study = set_up(lab, **SMALL, needs_guardian=True, consent=MARKUP)
    client, participant = enrol(study, "ana")
    link = client.get(reverse("studies:study", args=[study.pk])).context["guardians_link"]
    overview, guardian = reverse("research:study", args=[study.pk]), Client()

    assert sit(client, study, lambda _: True) == []
    assert participant.pseudonym not in lab.get(overview).text
    assert MARKUP not in guardian.get(link).text
    clock.go(days=10)
    guardian.post(link, {"name": "Rosa Marín", "consents": "on"})
    assert len(sit(client, study, lambda _: True)) == 4
    page = lab.get(overview).text
    assert participant.pseudonym in page
    assert "guardian agreed 14 Jan" in page
    assert "Rosa" not in page
    guardian.post(link, {"withdraw": ""})
    assert answered(lab, study) == 0


def test_a_guardian_who_says_no_frees_the_usages(lab):
    make_families()
    _, participant = enrol(set_up(lab, **SMALL, needs_guardian=True), "ana")
    link = reverse("studies:guardian", args=[participant.guardians_token])
    assert 'name="withdraw"' in Client().get(link).text

    page = Client().post(link, {"withdraw": ""}, follow=True)

    assert "They have left this study" in page.text
    assert not Reservation.objects.exists()


def test_withdrawing_takes_the_answers_out_and_frees_the_usages_and_the_group(lab, study, clock):
    (client, first), _ = enrol(study, "ana"), enrol(study, "bo")
    sit(client, study, lambda _: False)
    assert answered(lab, study) == 4

    client.post(reverse("studies:withdraw", args=[study.pk]))

    clock.go(days=1)
    assert answered(lab, study) == 0
    assert sit(client, study, lambda _: True) == []
    assert not Reservation.objects.filter(learner=first.user).exists()
    assert enrol(study, "cy")[1].group == first.group


def test_a_researcher_sees_no_name_and_another_pseudonym_in_each_study(lab, learner, phone):
    make_families(count=24)
    studies = [set_up(lab, **SMALL), set_up(lab, **SMALL)]
    for study in studies:
        phone.post(link_of(study), {"consents": "on"})
        sit(phone, study, lambda _: True)

    names = ("study", "study_items", "study_results")
    pages = [lab.get(reverse(f"research:{n}", args=[s.pk])).text for s in studies for n in names]

    first, second = learner.participations.all()
    assert first.pseudonym != second.pseudonym
    assert set(first.reserved).isdisjoint(second.reserved)
    assert not any("Ana" in page or learner.username in page for page in pages)


def test_a_closed_study_takes_nobody_and_an_ended_one_no_answers(lab, study, desk):
    client, _ = enrol(study, "ana")
    assert "for learners" in desk.post(link_of(study), {"consents": "on"}).text

    lab.post(reverse("research:close_study", args=[study.pk]))
    assert "closed to new" in Client().get(link_of(study)).text
    assert len(sit(client, study, lambda _: True, most=1)) == 1
    lab.post(reverse("research:end_study", args=[study.pk]))

    assert sit(client, study, lambda _: True) == []
    assert not Reservation.objects.exists()


def test_only_a_study_that_nobody_has_joined_can_be_deleted(lab, study):
    joined = set_up(lab, **SMALL)
    enrol(joined, "ana")

    for each in (study, joined):
        lab.post(reverse("research:discard_study", args=[each.pk]))

    assert list(Study.objects.all()) == [joined]


def test_a_class_and_its_items_are_open_only_once_it_is_shared(lab, researcher, classroom, learner):
    make_item(classroom.own_bank, usage="depend on you")
    tap(show(learner, classroom), False)
    url, rating = reverse("research:class_results", args=[classroom.pk]), {"length": 1}
    assert lab.get(url).status_code == 404
    assert fill_in(lab, "rating", banks=[classroom.own_bank_id], **rating).status_code == 200

    Share.objects.create(classroom=classroom, researcher=researcher)

    assert "It depends ___ you." in lab.get(url).text
    assert "Ana" not in lab.get(url).text
    assert set_up(lab, "rating", banks=[classroom.own_bank_id], **rating).items.count() == 1
