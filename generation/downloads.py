"""The job that downloads the models while the teacher sets up a class."""

from django.conf import settings

from jobs.control import start_job
from jobs.models import Job
from jobs.turns import CHORES_QUEUE, Turn, job_task


@job_task("generation.download_models", CHORES_QUEUE)
def download_models(turn: Turn) -> None:
    for resource in settings.SHELVES.store.needed:
        settings.SHELVES.store.fetch(resource, turn.report)
    with turn.finish():
        pass


def start_download() -> None:
    job = unfinished_download()
    if _any_missing() and not (job and job.is_active):
        start_job(download_models)


def unfinished_download() -> Job | None:
    """The latest download, if it is running, or has failed and is still needed."""
    job = Job.objects.filter(task=download_models.name).order_by("pk").last()
    if job and (job.is_active or (job.status == Job.Status.FAILED and _any_missing())):
        return job
    return None


def _any_missing() -> bool:
    return not all(
        settings.SHELVES.store.locate(resource) for resource in settings.SHELVES.store.needed
    )
