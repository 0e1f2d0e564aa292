from datetime import UTC, datetime
from pathlib import Path

import click

from clozewise.cli.console import ProgressPrinter, say, set_up_django
from tutor.research.export.schema import Format

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, resolve_path=True),
    help="A new folder, or a name that ends in .zip.  [default: a folder named by the time]",
)
@click.option("--study", "studies", type=int, multiple=True, metavar="ID", help="May be repeated.")
@click.option("--class", "codes", multiple=True, metavar="CODE", help="May be repeated.")
@click.option("--since", type=_DAY, help="The first day, by each learner's own calendar.")
@click.option("--until", type=_DAY, help="The last day.")
@click.option(
    "--format",
    "formats",
    type=click.Choice([each.value for each in Format]),
    multiple=True,
    help="May be repeated.  [default: all]",
)
@click.option("--with-simulated", is_flag=True, help="Include simulated and guest answers.")
@click.option(
    "--with-typed-text",
    is_flag=True,
    help="Include typed answers that are none of an item's options. They may hold names.",
)
def export(
    output: Path | None,
    studies: tuple[int, ...],
    codes: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    formats: tuple[str, ...],
    with_simulated: bool,
    with_typed_text: bool,
) -> None:
    """Export the studies and the shared classes under pseudonyms, and print where to."""
    if since and until and until < since:
        raise click.UsageError("--until is before --since.")
    now = datetime.now(UTC)
    target = _unused(output or Path(f"clozewise-export-{now:%Y-%m-%d-%H%M%S}").resolve())
    set_up_django()
    from clozewise.startup import prepare_database
    from tutor.research.cohorts import Filters
    from tutor.research.export.orders import Order
    from tutor.research.export.package import staged_export

    prepare_database()
    cohorts = [*(f"study-{each}" for each in studies), *map(_shared_class, codes)]
    filters = Filters(since and since.date(), until and until.date(), with_simulated)
    order = Order(cohorts, filters, formats or tuple(Format), with_typed_text)
    with staged_export(order, None, target, now, ProgressPrinter()) as made:
        made.path.replace(_unused(target))
    if not made.members:
        say("There is no study, and no teacher has shared a class with a researcher.")
    elif not (made.answers or with_simulated):
        say("Simulated and guest answers are left out without --with-simulated.")
    say(f"Studies and classes: {len(made.members)}. Answers: {made.answers:,}.")
    click.echo(target)


def _unused(target: Path) -> Path:
    if not target.parent.is_dir():
        raise click.ClickException(f"There is no folder {target.parent}.")
    if target.exists() and (target.suffix.lower() == ".zip" or not _is_empty_folder(target)):
        raise click.ClickException(f"{target} exists already. Give --output another name.")
    return target


def _is_empty_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.iterdir())


def _shared_class(code: str) -> str:
    from tutor.classes.models import Classroom
    from tutor.research.cohorts import ClassCohort, Filters

    if not (classroom := Classroom.objects.filter(code=code.upper()).first()):  # even archived
        raise click.ClickException(f"No class has the code “{code}”. It is on the class's page.")
    if not classroom.shares.exists():
        raise click.ClickException(
            f"{classroom} is not shared with a researcher. Its teacher can do that under Settings."
        )
    return ClassCohort(Filters(), classroom).name
