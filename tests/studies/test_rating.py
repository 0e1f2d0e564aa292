import re

import pytest
from django.urls import reverse
from sklearn.metrics import cohen_kappa_score

from tests.studies.cast import (
    SMALL,
    enrol,
    export,
    fill_in,
    link_of,
    make_families,
    results,
    set_up,
)
from tests.tutor.exporting import errors_in, rows_of

GRADES = [2, 5, 8, 11, 13]


@pytest.fixture
def rating(lab):
    make_families()
    return set_up(lab, "rating", length=14)


def rate_all(client, study, judge, grade):
    """`judge` takes an item's number and an option's text, and `grade` the number."""
    for place in range(1, study.length + 1):
        url = reverse("studies:rate", args=[study.pk, place])
        page = client.get(url)
        number = int(re.search(r"Case (\d+)", page.text)[1])
        data = {v.name: judge(number, v.label) for v, _ in page.context["form"].rows}
        assert client.post(url, data | {"grade": grade(number), "close_0": "on"}).status_code == 302


def as_keyed(number, text):
    return {"on": "right", "of": "plausible"}.get(text, "obviously wrong")


def test_an_expert_is_blind_to_the_key_and_can_change_a_rating(rating, desk):
    desk.post(link_of(rating), {"consents": "on"})
    urls = [reverse("studies:rate", args=[rating.pk, n]) for n in range(1, 15)]
    pages = [desk.get(url) for url in urls]

    places = {[v.label for v, _ in page.context["form"].rows].index("on") for page in pages}
    assert len(places) > 2
    assert not any(re.search("accepted|distractor|is-key", page.text) for page in pages)
    assert "Judge every option" in desk.post(urls[0], {"grade": 5}).text
    for grade in (5, 8):
        desk.post(urls[0], {f"verdict_{n}": "plausible" for n in range(4)} | {"grade": grade})
    assert desk.get(urls[0]).context["form"]["grade"].value() == 8
    assert [">Next<" in desk.get(url).text for url in urls[:2]] == [True, False]
    assert "rated 1 of 14" in desk.get(reverse("studies:study", args=[rating.pk])).text


def test_the_page_gives_reliability_plausibility_and_kappa(lab, rating):
    def doubting(number, text):
        return "right" if (number, text) == (3, "at") else as_keyed(number, text)

    grades = [lambda n: GRADES[n % 5], lambda n: GRADES[n % 4]]
    assert results(lab, rating)["agreement"] == {}
    rate_all(enrol(rating, "one")[0], rating, as_keyed, grades[0])
    rate_all(enrol(rating, "two")[0], rating, doubting, grades[1])

    page = results(lab, rating)

    (reliable,) = page["reliability"]["All wrong options"]
    assert (reliable.count, reliable.total, reliable.clusters) == (41, 42, 14)
    expected = cohen_kappa_score(*([grade(n) for n in range(14)] for grade in grades))
    assert page["agreement"]["Grade band"][1:3] == pytest.approx([14, expected])
    assert page["agreement"]["Plausibility"][1:3] == [41, 1]
    assert page["authors"]["A program"][2] == 1


def test_its_export_is_valid_and_has_only_the_experts_who_stay(lab, rating, tmp_path):
    (one, staying), (two, _) = enrol(rating, "one"), enrol(rating, "two")
    for client in (one, two):
        rate_all(client, rating, as_keyed, lambda n: GRADES[n % 5])
    two.post(reverse("studies:withdraw", args=[rating.pk]))

    folder = export(lab, rating, tmp_path / "export")

    assert errors_in(folder) == []
    texts = {(o["version_id"], o["option_id"]): o["text"] for o in rows_of(folder, "options")}
    rows = rows_of(folder, "ratings")
    assert [row["learner"] for row in rows] == [staying.pseudonym] * 14 * 4
    assert all(r["verdict"] == as_keyed(0, texts[r["version_id"], r["option_id"]]) for r in rows)


def test_ratings_balance_a_later_study_and_keep_out_what_is_unreliable(lab, rating):
    def doubting(number, text):
        return "right" if number < 2 else as_keyed(number, text)

    rate_all(enrol(rating, "one")[0], rating, doubting, lambda n: GRADES[n % 2])

    study = set_up(lab, **SMALL)

    assert not study.items.filter(version__stem__regex="Case [01] ").exists()
    assert not study.items.filter(part=1, grade=None).exists()
    totals = [sum(study.items.filter(group=n).values_list("grade", flat=True)) for n in (1, 2)]
    assert abs(totals[0] - totals[1]) <= 3
    assert "found unreliable: 2." in fill_in(lab, "retention", **SMALL | {"length": 5}).text
