import json
from typing import IO, TYPE_CHECKING

import click

from clozewise.cli.console import say, set_up_django

if TYPE_CHECKING:
    from tutor.classes.roster_files import Pupil


@click.command(name="import-roster")
@click.argument("file", type=click.File("rb"))
@click.option("--class", "code", metavar="CODE", help="The code of the class to add them to.")
@click.option("--dry-run", is_flag=True, help="Print what was read, and store nothing.")
@click.option("--encoding", default="", help="Such as cp1251, if names come out wrong.")
def import_roster(file: IO[bytes], code: str | None, dry_run: bool, encoding: str) -> None:
    """Add learners to a class from a CSV or xlsx table, or a list of names."""
    from clozewise import environment
    from generation.limits import read_bounded
    from tutor.classes.roster_files import read_roster

    if not (code or dry_run):
        raise click.UsageError("Name the class with --class CODE, or use --dry-run.")
    limits = environment.limits()
    pupils, notes = read_roster(
        read_bounded(file, limits),
        most=limits.roster_learners,
        most_unpacked=limits.unpacked_bytes,
        encoding=encoding,
    )
    for note in notes:
        say(note)
    if code and not dry_run:
        _store(pupils, code)
    else:
        for pupil in pupils:
            _print(pupil)


def _store(pupils: list[Pupil], code: str) -> None:
    set_up_django()
    from clozewise.startup import prepare_database
    from tutor.classes import rosters
    from tutor.classes.joining import find_classroom

    prepare_database()
    if not (classroom := find_classroom(code)):
        raise click.ClickException(f"No class has the code “{code}”.")
    entries = rosters.import_roster(classroom, pupils)
    for entry in entries:
        _print(entry.pupil, added=not entry.is_present)
    added = sum(not entry.is_present for entry in entries)
    say(f"Added {added} to {classroom}. Print their sign-in cards from its Learners page.")


def _print(pupil: Pupil, **more: object) -> None:
    read = {"name": pupil.name, "first_language": pupil.first_language, "id": pupil.school_id}
    click.echo(json.dumps(read | more, ensure_ascii=False))
