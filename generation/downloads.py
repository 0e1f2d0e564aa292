"""Download models on the chores queue, so that the worker which holds them goes on drafting."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from django.conf import settings

from generation.errors import ModelUnavailableError
from generation.language import resources
from generation.language.pivots import PIVOTS
from generation.language.progress import Progress
from generation.language.resources import ModelStore, Resource
from generation.shelves import Shelves
from jobs.control import start_job
from jobs.models import Job
from jobs.turns import CHORES_QUEUE, Turn, job_task

TRANSLATORS = {leg.model for pivot in PIVOTS.values() for route in pivot.routes for leg in route}

_RESOURCES = TRANSLATORS | {r for r in vars(resources).values() if isinstance(r, Resource)}


class NotHereError(Exception):
    """A model has yet to be downloaded."""

    def __init__(self, resource: Resource) -> None:
        self.resource = resource


@dataclass(frozen=True)
class _StoreOnDisk(ModelStore):
    failures: Mapping[str, str] = field(default_factory=dict, hash=False)  # by setting
    downloaded: Collection[str] = field(default=(), hash=False)

    def fetch(self, resource: Resource, progress: Progress) -> Path:
        if folder := self.locate(resource):
            return folder
        if reason := self.failures.get(resource.setting):
            raise ModelUnavailableError(reason)
        if resource.setting in self.downloaded:  # by a worker that has another cache folder
            return super().fetch(resource, progress)
        raise NotHereError(resource)


def shelves_on_disk(state: Mapping[str, Any]) -> Shelves:
    """They leave downloading to `download_wanted`, and know how that has gone."""
    shelves: Shelves = settings.SHELVES
    tried = {name: state[name] for name in ("failures", "downloaded") if name in state}
    return replace(shelves, store=_StoreOnDisk(**vars(shelves.store), **tried))


def download_wanted(turn: Turn) -> None:
    """The model whose setting is "wanted". A failure is only noted, for `shelves_on_disk`."""
    wanted = turn.state.pop("wanted")
    resource = next(each for each in _RESOURCES if each.setting == wanted)
    try:
        settings.SHELVES.store.fetch(resource, turn.report)
    except ModelUnavailableError as error:
        turn.state.setdefault("failures", {})[wanted] = str(error)
    else:
        turn.state.setdefault("downloaded", []).append(wanted)


def has_failed_before(resource: Resource) -> bool:
    return Job.objects.filter(state__failures__has_key=resource.setting).exists()


@job_task("generation.download_models", CHORES_QUEUE, is_long=True)
def download_models(turn: Turn) -> None:
    """Those that every kind of item needs, while the teacher sets up a class."""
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
