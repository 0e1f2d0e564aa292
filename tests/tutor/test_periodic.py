from django.utils import timezone

from itembank.batches import with_versions
from tests.cast import make_fillers, make_learner, show, tap
from tutor.practice.changes import when_answers_change
from tutor.practice.models import Regrade


def test_a_task_reads_the_answers_again_only_when_they_have_changed(classroom, learner):
    make_fillers(classroom.own_bank, 3)
    runs = []
    task = when_answers_change(lambda: runs.append(1))

    def runs_now():
        runs.clear()
        task()
        return bool(runs)

    assert (runs_now(), runs_now()) == (True, False)
    answer = tap(show(learner, classroom), rightly=False)
    assert (runs_now(), runs_now()) == (True, False)
    version = answer.showing.version
    Regrade.objects.create(answer=answer, was_correct=False, version=version, at=timezone.now())
    assert (runs_now(), runs_now()) == (True, False)
    leaver = make_learner(classroom, "Leaver")
    tap(show(leaver, classroom), rightly=True)
    assert runs_now()
    leaver.delete()
    assert (runs_now(), runs_now()) == (True, False)


def test_each_row_gets_its_own_version_when_few_can_be_kept(classroom, monkeypatch):
    monkeypatch.setattr("itembank.batches._BATCH", 2)
    monkeypatch.setattr("itembank.batches._KEPT", 2)
    rows = [item.version for item in make_fillers(classroom.own_bank, 5)] * 3

    found = with_versions(iter(rows), lambda row: row.pk, lambda version: version.stem)

    assert list(found) == [(row, row.stem) for row in rows]
