"""The dashboard, and the tallies behind it."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from itembank.models import Usage
from tests.cast import (
    DAY,
    MARKUP,
    make_classroom,
    make_fillers,
    make_item,
    make_learner,
    make_text,
    show,
    tap,
)
from tests.pages import assigned, download, url
from tutor.classes.members import remove_learner
from tutor.practice import tallying
from tutor.practice.models import Answer, Showing, UsageTally
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.records import answers_of, retention_pairs
from tutor.practice.retention import Rate, rate_of
from tutor.practice.tallies import ALL_TIME, lately
from tutor.practice.tallying import catch_up, count_waiting_answers


def results(desk, classroom, **query):
    return desk.get(url("results", classroom), query).context


@pytest.fixture
def learners(classroom):
    """Three of them, whose month of answers was counted in odd batches."""
    random = Random(3)
    for n in range(48):
        key = ("on", "in")[n // 24]
        make_item(classroom.own_bank, f"Line {n} is [{key}] it.", f"v{n // 8} {key} n{n // 4}")
    made = [make_learner(classroom, name) for name in ("Ana", "Bo", "=Cy")]
    for days_ago in (30, 29, 20, 2, 0):
        now = timezone.now() - days_ago * DAY
        for learner in made * 6:
            showing = show(learner, classroom, now, random.randrange(99))
            tap(showing, random.random() < 0.55, now, random.randrange(99))
            if random.random() < 0.3:
                catch_up(classroom)
    return made


def assert_true_to_the_answers(desk, classroom):
    answers, page = answers_of(classroom), results(desk, classroom, period="all")
    pairs, wrong = list(retention_pairs(answers)), answers.filter(is_correct=False)
    assert page["rates"]["answers"] == Rate(answers.count() - wrong.count(), answers.count())
    for name in ("retention_exact", "retention_pattern", "control_exact", "control_pattern"):
        expected = rate_of(p for p in pairs if f"{p.measure}_{p.match}" == name)
        assert page["rates"][name] == expected
        assert expected.total
    missed = Counter(each.showing.version.usage for each in wrong)
    assert [row.rate.wrong for row in page["missed"]] == [n for _, n in missed.most_common(10)]
    for row in page["missed"]:
        chosen = Counter(each.text for each in wrong.filter(showing__version__usage=row.usage))
        assert dict(row.wrong_choices) == chosen
    grid = page["grid"]
    assert {
        (row.key, choice): count
        for row, cells in grid.rows
        for choice, (count, _) in zip(grid.choices, cells, strict=True)
        if count
    } == Counter((each.showing.version.usage.key, each.text) for each in wrong)
    for row in page["page"]:
        own = [each.is_correct for each in answers.filter(showing__learner=row.member.id)]
        assert (row.rate, row.latest.right) == (Rate(sum(own), len(own)), sum(own[-10:]))


def test_the_tallies_are_true_to_the_answers(desk, classroom, learners):
    assert_true_to_the_answers(desk, classroom)


def test_a_regrade_takes_effect_when_its_learners_are_rebuilt(desk, classroom, learners):
    catch_up(classroom)
    ana = answers_of(classroom).filter(showing__learner=learners[0])
    wrong, right = (list(ana.filter(is_correct=each))[::2] for each in (False, True))
    Answer.objects.filter(pk__in=wrong).update(is_correct=True)
    Answer.objects.filter(pk__in=right).update(is_correct=False)

    rebuild_learner(learners[0])

    assert_true_to_the_answers(desk, classroom)


def test_deleted_answers_and_learners_leave_the_figures_at_a_rebuild(desk, classroom, learners):
    catch_up(classroom)

    answers_of(classroom).filter(showing__learner=learners[0]).first().delete()
    rebuild_learner(learners[0])
    assert_true_to_the_answers(desk, classroom)

    learners[1].delete()
    call_command("rebuild_progress")
    assert_true_to_the_answers(desk, classroom)


def test_lately_is_this_week_and_last(desk, classroom, learners):
    recent = answers_of(classroom).filter(local_day__gte=lately(classroom.today), is_correct=False)

    page = results(desk, classroom)

    assert sum(row.rate.wrong for row, _ in page["grid"].rows) == recent.count()
    assert recent.count() < page["rates"]["answers"].wrong


def test_each_download_gives_the_pages_figures(desk, classroom, learners):
    page = results(desk, classroom, period="all")

    def rate(row, prefix=""):
        return Rate(int(row[f"{prefix}right"]), int(row[f"{prefix}total"]))

    weeks, missed, confused, people = (
        download(desk, classroom, table) for table in ("weeks", "missed", "confusions", "learners")
    )
    for name, total in page["rates"].items():
        assert sum((rate(row, f"{name}_") for row in weeks), Rate()) == total
    for row, (_, cells) in zip(weeks, page["chart"].rows, strict=True):
        assert cells[0].partition("%")[0] == (row["retention_exact_percent"] or "–")
    assert [(r["usage"], rate(r)) for r in missed] == [
        (str(m.usage), m.rate) for m in page["missed"]
    ]
    assert {(r["key"], r["chosen"]): int(r["times"]) for r in confused} == {
        (row.key, text): n for row, _ in page["grid"].rows for text, n in row.wrong_choices.items()
    }
    assert [rate(row) for row in people] == [row.rate for row in page["page"]]
    assert people[0]["learner"] == "'=Cy"


def test_a_learners_page_has_their_own_figures(desk, classroom, learners):
    own = answers_of(classroom).filter(showing__learner=learners[1])
    pairs = [p for p in retention_pairs(own) if (p.measure, p.match) == ("retention", "exact")]
    missed = Counter(each.showing.version.usage for each in own.filter(is_correct=False))

    page = desk.get(url("learner", classroom, learners[1])).context
    sheet = b"".join(desk.get(url("learner_missed_csv", classroom, learners[1]))).decode()

    assert (page["rates"]["answers"].total, page["rates"]["retention_exact"]) == (
        30,
        rate_of(pairs),
    )
    assert {row.usage: row.rate.wrong for row in page["missed"]} == missed
    assert sheet.splitlines()[1].startswith(str(page["missed"][0].usage))


def test_a_learner_is_stuck_until_their_latest_answers_improve(desk, learner, classroom):
    make_fillers(classroom.own_bank, 20)

    def stuck_after(count, rightly):
        for _ in range(count):
            tap(show(learner, classroom), rightly)
        return [row.member.name for row in results(desk, classroom)["stuck"]]

    assert stuck_after(9, False) == []
    assert stuck_after(1, False) == ["Ana"]
    assert stuck_after(4, True) == ["Ana"]
    assert stuck_after(1, True) == []


def test_the_dashboard_shows_the_assignments_due_nearest_today(desk, learner, classroom):
    for days in (-30, -6, -5, -1, 0, 1, 2, 20):
        classroom.assignments.create(title=str(days), due_on=classroom.today + days * DAY)

    shown = [each.assignment.title for each in results(desk, classroom)["completions"]]

    assert shown == ["-1", "0", "1", "2"]


def test_a_word_is_among_the_most_missed_but_not_the_prepositions(desk, learner, classroom):
    make_item(classroom.own_bank, "She baked some [bread] today.", "NOUN bread x")
    Usage.objects.update(kind="vocabulary")
    tap(show(learner, classroom), rightly=False)

    page = results(desk, classroom)

    assert ([row.usage.key for row in page["missed"]], page["grid"]) == (["bread"], None)


def test_a_page_counts_one_batch_and_the_task_the_rest(desk, learner, classroom, monkeypatch):
    monkeypatch.setattr(tallying, "BATCH", 2)
    usage = make_fillers(classroom.own_bank, 7)[0].usage
    for _ in range(7):
        tap(show(learner, classroom), rightly=True)
    past = {"classroom": classroom, "usage": usage, "since": ALL_TIME + 7 * DAY}
    UsageTally.objects.create(**past, correct=1, wrong=1)

    assert "still being counted" in desk.get(url("results", classroom)).text
    count_waiting_answers()

    assert not Showing.objects.exclude(uncounted_in=None).exists()
    assert not UsageTally.objects.filter(**past).exists()
    assert results(desk, classroom)["rates"]["answers"] == Rate(7, 7)


@pytest.mark.django_db(transaction=True)
def test_pages_opened_during_a_lesson_count_each_answer_once(teacher, classroom, client_of):
    make_fillers(classroom.own_bank, 20)

    def lesson(learner):
        with closing(connection):
            for n in range(10):
                tap(show(learner, classroom), rightly=n % 2 == 0)
                catch_up(classroom)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lesson, [make_learner(classroom, name) for name in "ABCD"]))

    assert results(client_of(teacher), classroom)["rates"]["answers"] == Rate(20, 40)


def pages_of(classroom, learner, assignment):
    of_class = "results learners learner_cards assignments new_assignment class_settings"
    return [
        *(url(name, classroom) for name in of_class.split()),
        *(url(name, classroom, learner) for name in ("learner", "manage_learner")),
        url("assignment", classroom, assignment),
    ]


def test_no_page_makes_more_queries_for_a_larger_class(desk, teacher):
    def queries(size):
        classroom = make_classroom(teacher)
        learners = [make_learner(classroom, f"L{n}") for n in range(size)]
        passage, _ = make_text(classroom, 14)
        for n in range(size):
            assignment = assigned(desk, passage, classroom, size=14 + n, is_adaptive=n % 2 == 0)
            remove_learner(make_learner(classroom, f"Gone {n}").enrolments.get())
        counts = []
        for page in pages_of(classroom, learners[0], assignment):
            desk.get(page)  # the first sight of an assignment counts it
            for learner in learners:
                tap(show(learner, classroom, assignment=assignment), rightly=False)
            with CaptureQueriesContext(connection) as captured:
                assert desk.get(page).status_code == 200
            counts.append(len(captured))
        return counts

    assert queries(2) == queries(8)


def test_markup_stays_text_on_the_pages_of_people_and_assignments(desk, teacher):
    classroom = make_classroom(teacher)
    learner, (passage, items) = make_learner(classroom, MARKUP), make_text(classroom, 1, MARKUP)
    assignment = assigned(desk, passage, classroom)
    Usage.objects.filter(pk=items[0].usage_id).update(key=MARKUP)
    tap(show(learner, classroom), rightly=False)

    pages = [desk.get(page).text for page in pages_of(classroom, learner, assignment)]

    assert not any("<img src=x" in page for page in pages)
    assert sum(escape(MARKUP) in page for page in pages) == len(pages) - 1  # not the settings
