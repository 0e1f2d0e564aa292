"""Make a researcher's export in a job, and keep it for as long as they may have it."""

import os
import shutil
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from jobs.control import start_job
from jobs.errors import ReadableError
from jobs.models import Job
from jobs.turns import CHORES_QUEUE, Turn, job_task
from tutor.accounts.models import User
from tutor.research.cohorts import Filters, cohorts_of
from tutor.research.export.orders import Order
from tutor.research.models import Export, exports_folder

KEPT_FOR = timedelta(days=7)
MOST_KEPT = 10  # of one researcher's
_ABANDONED_AFTER = timedelta(hours=6)  # what a killed worker left unfinished


@transaction.atomic
def start_export(researcher: User, order: Order) -> Export:
    """A researcher has one under way at a time, so a second click starts nothing."""
    User.objects.select_for_update(no_key=True).get(pk=researcher.pk)
    if researcher.exports.filter(job__status__in=Job.ACTIVE).exists():
        raise ReadableError("Another export is under way. Wait for it, or cancel it.")
    for old in researcher.exports.order_by("-pk")[MOST_KEPT - 1 :]:
        delete_export(old)
    export = researcher.exports.create(job=start_job(make_export))
    export.job.state = {"export": export.pk, "order": order.as_json()}
    export.job.save(update_fields=["state"])
    return export


@job_task("research.export", CHORES_QUEUE, is_long=True)
def make_export(turn: Turn) -> None:
    """In one turn, since a snapshot cannot be taken up again."""
    from tutor.research.export.package import staged_export  # keeps Arrow out of the web process

    export = Export.objects.get(pk=turn.state["export"])
    order = Order.from_json(turn.state["order"])
    exports_folder().mkdir(mode=0o700, exist_ok=True)
    with staged_export(order, export.researcher, export.file, timezone.now(), turn.report) as made:
        size = made.path.stat().st_size / 1e6
        with turn.finish(f"Answers: {made.answers:,}. Size: {max(size, 0.1):,.1f} MB."):
            Export.objects.filter(pk=export.pk).update(members=made.members)
            made.path.replace(export.file)


def is_downloadable(export: Export) -> bool:
    """One that the researcher could not be given today is revoked here, and its file deleted.

    Asking each time needs no word from whatever withdraws a consent, even during the job.
    """
    if export.is_revoked or export.job.status != Job.Status.DONE:
        return False
    allowed = cohorts_of(export.researcher, Filters(with_simulated=True))
    if all(
        name in allowed and allowed[name].pseudonyms().keys() >= set(members)
        for name, members in export.members.items()
    ):
        return export.file.exists()
    export.file.unlink(missing_ok=True)
    export.is_revoked, export.members = True, {}
    Export.objects.filter(pk=export.pk).update(is_revoked=True, members={})
    return False


def revoke_outdated() -> None:
    for export in Export.objects.select_related("job", "researcher"):
        is_downloadable(export)


def delete_export(export: Export) -> None:
    """Its job stops, if it is under way."""
    file = export.file
    export.job.delete()
    file.unlink(missing_ok=True)


def expire_exports(now: datetime) -> None:
    for export in Export.objects.filter(job__created_at__lt=now - KEPT_FOR):
        delete_export(export)
    revoke_outdated()
    wanted = {export.file for export in Export.objects.only("pk")}
    for path in set(exports_folder().glob("*")) - wanted:
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < (now - _ABANDONED_AFTER).timestamp():
                (shutil.rmtree if path.is_dir() else os.unlink)(path)
