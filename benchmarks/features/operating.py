"""What an operator runs, and what runs by itself."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features.declaring import ANSWERS, Feature, command
from benchmarks.features.site import Site
from benchmarks.installation import installation_in
from tutor.desk.tasks import tally_answers
from tutor.practice.tasks import recalibrate, suspect

_PERIODIC = {"tally": tally_answers, "recalibrate": recalibrate, "find_suspects": suspect}


def _first_start(options: list[str], site: Site, size: int) -> None:
    """The models are on the disk already."""
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as new, site.timed():
        new.start(*options)


def _restart(site: Site, answers: int) -> None:
    site.installation.stop()
    with site.timed():
        site.installation.start()


def _restore(site: Site, answers: int) -> None:
    site.run("backup", file := site.installation.folder / "to-restore.zip")
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as new, site.timed():
        new.run("restore", file).check_returncode()


def _periodic(task: Callable[[], object], site: Site, answers: int) -> None:
    """In this process, since nobody waits for a worker to take it."""
    with site.timed():
        task()


def _with_nothing_new(site: Site, answers: int) -> None:
    for task in _PERIODIC.values():
        task()
    with site.timed():
        for task in _PERIODIC.values():
            task()


FEATURES = [
    *(Feature(f"{name}_task", ANSWERS, partial(_periodic, t)) for name, t in _PERIODIC.items()),
    Feature("all_three_again_task", ANSWERS, _with_nothing_new),
    Feature("rebuild_progress_command", ANSWERS, command("manage", "rebuild_progress")),
    Feature("backup_command", ANSWERS, command("backup")),
    Feature("restore_command", ANSWERS, _restore),
    Feature("help_command", None, command("--help")),
    Feature("models_check_command", None, command("models", "check"), by_name_at=(1,)),
    Feature("first_start_command", None, partial(_first_start, [])),
    Feature("demo_start_command", None, partial(_first_start, ["--demo"])),
    Feature("restart_command", ANSWERS, _restart),
]
