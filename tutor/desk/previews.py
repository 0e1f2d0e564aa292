"""What a class's learners will read after each wrong answer to an item."""

from functools import partial
from typing import NamedTuple

from itembank.explaining.parts import Parts
from itembank.explanations import Note, notes_by_item
from itembank.languages import LANGUAGES
from itembank.marking import is_wrong
from itembank.models import Item
from tutor.classes.models import Classroom
from tutor.practice.explaining import explain_option


class Preview(NamedTuple):
    option: str
    explanation: Parts
    language_notes: dict[str, str]  # by the name of a first language in the class


def previews_of(classroom: Classroom, item: Item) -> list[Preview]:
    spoken = set(classroom.enrolments.values_list("learner__first_language", flat=True))
    notes = notes_by_item([item], classroom.own_bank_id)[item.pk]
    wrong = [option.text for option in item.version.options if not option.is_accepted]
    wrong += [
        name
        for name in notes
        if name and name not in wrong and is_wrong(name, item.version.question)
    ]
    return [_preview(item, each, notes.get(each, notes.get("")), spoken) for each in wrong]


def _preview(item: Item, option: str, note: Note | None, spoken: set[str]) -> Preview:
    explain_in = partial(explain_option, item.version, option, note)
    notes = {name: explain_in(code).language_note for code, name in LANGUAGES if code in spoken}
    return Preview(option, explain_in(""), {name: note for name, note in notes.items() if note})
