"""Delete a learner, with all that they did and all that was worked out from it."""

from django.db.models import F, Q

from itembank.models import Item
from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.alerts import open_reports
from tutor.practice.models import Alert
from tutor.practice.sql import run
from tutor.practice.state import read_progress
from tutor.practice.suspects import reconsider
from tutor.practice.tallying import uncount_learner
from tutor.research.export.keeping import revoke_outdated

# Django would load each of these rows before it deleted it, while every tap waited.
_THEIRS = "SELECT id FROM practice_showing WHERE learner_id = %(learner)s"
_BULK = (
    "DELETE FROM practice_storedmemory WHERE learner_id = %(learner)s",
    f"DELETE FROM practice_regrade WHERE answer_id IN ({_THEIRS})",
    f"DELETE FROM practice_report WHERE showing_id IN ({_THEIRS})",
    "UPDATE practice_showing SET follows_id = NULL "
    "WHERE learner_id = %(learner)s AND follows_id IS NOT NULL",
    f"DELETE FROM practice_answer WHERE showing_id IN ({_THEIRS})",
    "DELETE FROM practice_showing WHERE learner_id = %(learner)s",
)


def erase_learner(learner: User) -> None:
    """The work goes by their own answers, however large their classes are."""
    with writing():
        read_progress(learner.pk, lock=True)  # a tap of theirs ends first
        sat_in = Classroom.objects.filter(pk__in=learner.practice_sessions.values("classroom"))
        for classroom in sat_in.order_by("pk"):
            uncount_learner(classroom, learner)
        alerts = _open_alerts_about(learner)
        for statement in _BULK:
            run(statement, {"learner": learner.pk})
        User.objects.filter(pk=learner.pk).delete()
        Alert.objects.filter(pk__in=[each.pk for each in alerts if not _stands(each)]).delete()
    if doubted := [each.version_id for each in alerts if each.cause != Alert.Cause.REPORTED]:
        reconsider(doubted)
    revoke_outdated()


def _open_alerts_about(learner: User) -> list[Alert]:
    """Those that their reports or their answers may have raised."""
    shown = learner.showings.values("version")
    of_reports = Q(cause=Alert.Cause.REPORTED)
    sat_in = Q(classroom__in=learner.practice_sessions.values("classroom"))
    lent_it = Q(classroom__own_bank=F("version__item__bank"))  # see `alerts.keeper_of`
    found = Alert.objects.filter(
        of_reports & Q(version__in=shown.filter(report__isnull=False))
        | ~of_reports & Q(version__in=shown) & (sat_in | lent_it),
        is_open=True,
    )
    return list(found.select_related("classroom", "version__item"))


def _stands(alert: Alert) -> bool:
    """A paused item still needs its teacher. Statistics have to be worked out again."""
    item = alert.version.item
    return alert.cause == Alert.Cause.REPORTED and (
        item.status == Item.Status.PAUSED or open_reports(alert.classroom, [item.pk]).exists()
    )
