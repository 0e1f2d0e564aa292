"""All that a learner is told of one answer, whether it was chosen or typed."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from itembank.content import Content, Words
from itembank.explaining.parts import Mistake, Parts
from itembank.explanations import Notes, notes_by_item
from itembank.marking import Change, Marked, change_in, is_listed, mark
from itembank.models import Item
from tutor.practice.explaining import explain
from tutor.practice.models import Answer

# What to select with answers that go to `feedback_for`.
WITH_ITS_ITEM = ("showing__version__item", "showing__version__usage", "showing__session__classroom")


class Attempt(NamedTuple):
    content: Content
    kind: str
    usage: Words | None
    texts: Sequence[str]  # in each blank
    is_typed: bool
    is_correct: bool
    language: str


class Correction(NamedTuple):
    """Of one wrong blank in a typed item. Each of its single mistakes has a note or a change."""

    number: int | None  # None for an only blank
    typed: str
    key: str
    notes: list[str]
    changes: list[Change]


class Feedback(NamedTuple):
    explanation: Parts
    given: str = ""  # in an item with options
    is_unchecked: bool = False  # a typed word that nobody has judged, and that may fit too
    corrections: Sequence[Correction] = ()


def feedback_on(attempt: Attempt, notes: Notes, *, is_standing: bool) -> Feedback:
    """Nothing is built for an item that is not standing, whose key may have been wrong."""
    content, general = attempt.content, notes.get("")
    plain = Parts(rule=general.text if general else "")
    if attempt.is_correct:
        return Feedback(plain)
    if content.typing:
        marks = enumerate(mark(content, attempt.texts), 1)
        wrong = [_correction(n, each, content, notes) for n, each in marks if not each.is_right]
        return Feedback(plain, corrections=wrong)
    given = attempt.texts[0]
    name = mark(content, [given])[0].name if attempt.is_typed else given
    is_unchecked = bool(name) and not is_listed(name, content) and name not in notes
    note = notes.get(name, general)
    if not is_standing:
        return Feedback(Parts(rule=note.text if note else ""), given, is_unchecked)
    chosen = "" if is_unchecked else name  # or the tables would say that it does not fit
    mistake = Mistake(content.stem, content.key, chosen, attempt.usage, attempt.language)
    return Feedback(explain(mistake, attempt.kind, note), given, is_unchecked)


def feedback_for(answers: Collection[Answer]) -> list[tuple[Answer, Feedback]]:
    """For stored answers. It takes one query for each class that they were given in."""
    items = [answer.showing.version.item for answer in answers]
    notes = {bank: notes_by_item(items, bank) for bank in set(map(_own_bank, answers))}
    return [
        (answer, _feedback(answer, notes[_own_bank(answer)][item.pk]))
        for answer, item in zip(answers, items, strict=True)
    ]


def _feedback(answer: Answer, notes: Notes) -> Feedback:
    showing = answer.showing
    version, item = showing.version, showing.version.item
    is_standing = item.current_id == version.pk and item.status == Item.Status.APPROVED
    usage = version.usage.words if version.usage else None
    given = answer.texts, showing.is_typed, answer.is_correct, answer.first_language
    attempt = Attempt(version.question, item.kind, usage, *given)
    return feedback_on(attempt, notes if is_standing else {}, is_standing=is_standing)


def _own_bank(answer: Answer) -> int | None:
    classroom = answer.showing.session.classroom
    return classroom.own_bank_id if classroom else None


def _correction(number: int, marked: Marked, content: Content, notes: Notes) -> Correction:
    """A note on the whole of what was typed comes before those on its parts."""
    is_whole = marked.name in notes or not marked.slips
    names = [name for name in ([marked.name] if is_whole else marked.slips) if name]
    texts = dict.fromkeys(notes[name].text for name in names if name in notes)
    changes = (change_in(name, content) for name in names if name not in notes)
    shown = number if len(content.keys) > 1 else None
    return Correction(shown, marked.text, marked.key, list(texts), list(filter(None, changes)))
