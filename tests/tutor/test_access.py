import pytest
from django.urls import reverse

from generation.caption_jobs import start_suggesting
from generation.models import Corpus
from itembank.models import Passage
from tests.cast import MONDAY, make_classroom, make_item, make_learner, show
from tutor.desk import urls

NOT_FOR_TEACHERS = {
    "invite",
    "revoke_invitation",
    "corpora",
    "tatoeba",
    "remove_corpus",
    "resume_corpus",
}


def desk_routes(patterns=urls.urlpatterns, parameters=()):
    for each in patterns:
        all_parameters = (*parameters, *each.pattern.converters)
        if hasattr(each, "url_patterns"):
            yield from desk_routes(each.url_patterns, all_parameters)
        else:
            yield each.name, all_parameters


@pytest.fixture
def ids(classroom, teacher, learner):
    item = make_item(classroom.own_bank)
    member = make_item(classroom.own_bank, "Rely [on] it.", is_reserve=True)
    item.family.add(member)
    return {
        "classroom_id": classroom.pk,
        "item_id": item.pk,
        "member_id": member.pk,
        "passage_id": Passage.objects.create(bank=classroom.own_bank, title="T", text="T").pk,
        "teacher_id": teacher.pk,
        "learner_id": learner.pk,
        "assignment_id": classroom.assignments.create(due_on=classroom.today).pk,
        "caption_id": classroom.own_bank.captions.create(approved_at=MONDAY).pk,
        "job_id": start_suggesting(classroom.own_bank_id, [], {}).pk,
        "invitation_id": 1,
        "bank_id": classroom.own_bank_id,
        "corpus_id": Corpus.objects.create(name="C").pk,
    }


def test_every_desk_page_is_closed_to_those_it_is_not_for(ids, client, phone, outsider, client_of):
    other, own_class = client_of(outsider), make_classroom(outsider)
    for name, parameters in desk_routes():
        arguments = {each: ids[each] for each in parameters}
        url = reverse(f"desk:{name}", kwargs=arguments)
        for method in ("get", "post"):
            assert getattr(client, method)(url).url.startswith("/sign-in/"), name
            assert getattr(phone, method)(url).status_code == 403, name
            if name in NOT_FOR_TEACHERS:
                assert getattr(other, method)(url).status_code == 403, name
            elif parameters:
                assert getattr(other, method)(url).status_code in (404, 405), name
            if len(parameters) > 1:  # another's text or item, through a class of one's own
                mixed = reverse(f"desk:{name}", kwargs=arguments | {"classroom_id": own_class.pk})
                assert getattr(other, method)(mixed).status_code in (404, 405), name


def test_a_learner_cannot_touch_anothers_practice_or_class(learner, classroom, outsider, client_of):
    make_item(classroom.own_bank)
    showing = show(learner, classroom)
    stranger = client_of(make_learner(make_classroom(outsider), "Bo"))

    responses = [
        stranger.post(reverse("practice:report", args=[showing.pk]), {"problem": "unclear"}),
        stranger.post(reverse("practice:answer", args=[showing.pk]), {"choice": 0}),
        stranger.get(reverse("practice:class", args=[classroom.pk])),
    ]

    assert [response.status_code for response in responses] == [404] * 3


def test_an_expired_sign_in_takes_the_whole_page_to_the_form(db, client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://localhost/desk/classes/1/"}

    response = client.post(reverse("desk:item_status", args=[1, 1]), headers=headers)

    assert response["HX-Redirect"] == "/sign-in/?next=/desk/classes/1/"


def test_pages_forbid_inline_script_and_private_ones_are_not_cached(desk):
    response = desk.get(reverse("desk:home"))

    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "no-store" in response["Cache-Control"]
