"""What an operator runs. `benchmarks.sizing` times the periodic tasks."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.features.declaring import ANSWERS, Feature, command
from benchmarks.features.site import Site
from benchmarks.installation import installation_in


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


FEATURES = [
    Feature("rebuild_progress_command", ANSWERS, command("manage", "rebuild_progress")),
    Feature("backup_command", ANSWERS, command("backup")),
    Feature("restore_command", ANSWERS, _restore),
    Feature("help_command", None, command("--help")),
    Feature("models_check_command", None, command("models", "check"), by_name_at=(1,)),
    Feature("first_start_command", None, partial(_first_start, [])),
    Feature("demo_start_command", None, partial(_first_start, ["--demo"])),
    Feature("restart_command", ANSWERS, _restart),
]
