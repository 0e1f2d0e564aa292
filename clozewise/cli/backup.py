import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clozewise.cli.console import ProgressPrinter, say, set_up_django

if TYPE_CHECKING:
    from clozewise.backups.archive import Manifest


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
def backup(file: Path) -> None:
    """Write everything to one file, even while Clozewise runs.

    If FILE is a folder, or is left out, the file is named by the date and time.
    """
    from clozewise import datafolder, environment

    if not ((folder := environment.data_folder()) / datafolder.SECRET).exists():
        raise click.ClickException(f"There is nothing to back up in {folder}. See CLOZEWISE_DATA.")
    if file.is_dir():
        file /= time.strftime("clozewise-%Y%m%d-%H%M%S.zip")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    set_up_django()
    from clozewise.backups.saving import back_up

    manifest = back_up(file.resolve(), _progress())
    say(f"Backed up. {_contents(manifest)} Keep it private: it can sign anybody in.")
    click.echo(file.resolve())


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Set aside the data that is there now.")
def restore(file: Path, replace: bool) -> None:
    """Bring back a backup, into SQLite or PostgreSQL."""
    from clozewise import datafolder, environment
    from clozewise.backups.archive import open_backup

    folder = environment.data_folder()
    is_new = not (folder / datafolder.SECRET).exists()
    with open_backup(file) as opened, _removed_on_failure(folder):
        set_up_django()
        from clozewise.backups import restoring

        aside = restoring.restore(opened, replaces=replace, report=_progress())
    if is_new and [each.name for each in aside.iterdir()] == [datafolder.SECRET]:
        shutil.rmtree(aside)  # importing the settings has only just made that secret
    else:
        say(f"What was there before is in {aside}")
    say(f"Restored {folder} as it was at {opened.manifest.made_at}. {_contents(opened.manifest)}")


@contextmanager
def _removed_on_failure(folder: Path) -> Iterator[None]:
    """If the folder is not there yet, importing the settings will create it."""
    from clozewise.datafolder import HALF_RESTORED

    is_missing = not folder.exists()
    try:
        yield
    except BaseException:
        if is_missing and not (folder / HALF_RESTORED).exists():
            shutil.rmtree(folder, ignore_errors=True)
        raise


def _progress() -> Callable[[str], None]:
    printer, started = ProgressPrinter(), time.monotonic()

    def report(message: str) -> None:
        if time.monotonic() - started > 2:
            printer(message, 0, 0)

    return report


def _contents(manifest: Manifest) -> str:
    accounts, answers = (manifest.rows.get(t, 0) for t in ("accounts_user", "practice_answer"))
    return f"Accounts: {accounts:,}. Answers: {answers:,}. Files: {len(manifest.files):,}."
