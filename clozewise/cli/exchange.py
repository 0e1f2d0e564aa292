import json
import sys
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from clozewise.cli.console import say, set_up_django
from itembank.content import Kind, Level

if TYPE_CHECKING:
    from itembank.exchange.questions import Question
    from itembank.exchange.reading import Reading
    from tutor.classes.models import Classroom

_FORMATS = ("moodle-xml", "gift", "qti", "anki", "kahoot", "csv")


@click.command("import-items")
@click.argument("file", type=click.File("rb"))
@click.option("--class", "code", metavar="CODE", help="The class that gets the drafts.")
@click.option("--dry-run", is_flag=True, help="Print what FILE holds, and store nothing.")
@click.option("--encoding", default="", help="Of a text file, if it is misread.")
def import_items(file: IO[bytes], code: str | None, dry_run: bool, encoding: str) -> None:
    """Add the questions in a GIFT, Aiken, Moodle XML, CSV or xlsx FILE to a class, as drafts."""
    from clozewise import environment
    from generation.item_files import read_item_file
    from itembank.exchange.writing import count_items

    if not dry_run and not code:
        raise click.UsageError("Give the class's code with --class, or use --dry-run.")
    reading = read_item_file(getattr(file, "name", ""), file, environment.limits(), encoding)
    _report(reading)
    if dry_run or not code:
        for question in reading.questions:
            click.echo(json.dumps(_as_json(question), ensure_ascii=False).encode())
        say(f"Read {count_items(len(reading.questions))} as {reading.format}.")
        return
    if not reading.questions:
        raise click.ClickException("The file has no question that can be imported.")
    classroom = _classroom(code)
    from tutor.desk.exchange import import_into

    added = len(import_into(classroom, reading.questions, author_id=None))
    known = len(reading.questions) - added
    say(f"Added {count_items(added)} to {classroom} as drafts. Already there: {known:,}.")
    click.echo(json.dumps({"added": added, "known": known, "skipped": len(reading.skipped)}))


@click.command("export-items")
@click.option("--class", "code", metavar="CODE", required=True, help="The class's code.")
@click.option("--format", "name", type=click.Choice(_FORMATS), required=True)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to write, in place of standard output.",
)
@click.option("--text", type=int, metavar="ID", help="Only one text's items.")
@click.option("--kind", type=click.Choice([kind.value for kind in Kind]))
@click.option("--level", type=click.Choice(Level, case_sensitive=False))
@click.option("--own", is_flag=True, help="Leave out the starter bank and other shared banks.")
def export_items(
    code: str,
    name: str,
    output: Path | None,
    text: int | None,
    kind: str | None,
    level: Level | None,
    own: bool,
) -> None:
    """Write a class's approved items for Moodle, Canvas, Anki, Kahoot or a spreadsheet."""
    from itembank.exchange.writing import FORMATS, count_items

    format_ = FORMATS[name]
    if not output and sys.stdout.isatty() and name in ("qti", "anki", "kahoot"):
        raise click.UsageError(f"This format is not text. Add --output items{format_.suffix}.")
    classroom = _classroom(code)
    from itembank.exporting import as_questions
    from tutor.desk.exchange import Selection

    passage = None if text is None else classroom.own_bank.passages.filter(pk=text).first()
    if text is not None and not passage:
        raise click.ClickException(f"{classroom} has no text with the id {text}.")
    selection = Selection(classroom, passage, kind, level, own)
    questions = as_questions(selection.items)
    data = format_.write(selection.title, questions)
    if output:
        output.write_bytes(data)
    else:
        click.echo(data, nl=False)
    for line in format_.left_out(questions):
        say(f"Left out: {line}")
    say(f"Exported {count_items(sum(map(format_.fits, questions)))}.")


def _classroom(code: str) -> Classroom:
    set_up_django()
    from clozewise.startup import prepare_database
    from tutor.classes.joining import find_classroom

    prepare_database()
    if classroom := find_classroom(code):
        return classroom
    raise click.ClickException(f"No class has the code “{code}”. It is on the class's page.")


def _report(reading: Reading) -> None:
    notes = [
        (each.line, f"skipped ({each.type}){each.text and f' “{each.text}”'}: {each.reason}")
        for each in reading.skipped
    ]
    notes += [(question.line, loss) for question in reading.questions for loss in question.losses]
    for line, note in sorted(notes):
        say(f"Line {line}: {note}")


def _as_json(question: Question) -> dict[str, object]:
    return {
        "kind": question.kind,
        "stem": question.stem,
        "key": question.key,
        "distractors": question.distractors,
        "also_right": question.accepted[1:],
        "explanation": question.explanation or None,
        "feedback": {each.text: each.feedback for each in question.choices if each.feedback},
        "level": question.level and question.level.name,
    } | ({"passage": question.excerpt.text} if question.excerpt else {})
