"""Mark what was typed into an item's blanks, and name each wrong answer.

A name is what explanations and tallies go by. That of a wrong option is its text, and that of
another word typed into a gap is the word. A typed item's has the blank's number too: "2: þ".
"""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from itembank.content import Content, Option
from itembank.typed_answers import (
    LONGEST_ANSWER,
    Mistake,
    letters,
    nearest_key,
    normalised,
    single_mistakes,
)

MOST_BLANKS = 10
LONGEST_KEY = LONGEST_ANSWER // 2  # so that an answer that was cut short is never right


class Marked(NamedTuple):
    """One blank's answer."""

    text: str
    key: str  # the accepted answer that it is nearest to
    is_right: bool
    option: Option | None  # that it matches
    name: str  # empty if it is right, or nothing was typed
    slips: tuple[str, ...] = ()  # the names of its single mistakes, if it has several


class Change(NamedTuple):
    typed: str
    wanted: str


def cleaned(text: str) -> str:
    """As it is marked and stored. PostgreSQL takes no NUL, and UTF-8 no lone surrogate."""
    spaced = " ".join(text.strip()[: 4 * LONGEST_ANSWER].split())
    shown = "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in spaced)
    return unicodedata.normalize("NFC", shown)[:LONGEST_ANSWER] if normalised(shown) else ""


def mark(content: Content, typed: Sequence[str]) -> list[Marked]:
    """An answer that is missing is an empty one, and one too many is ignored."""
    texts = [*typed, *[""] * MOST_BLANKS]
    return [_marked(content, blank, cleaned(texts[blank])) for blank in range(len(content.keys))]


def name_of(content: Content, mistake: Mistake) -> str:
    typed = _plain(content, mistake.typed)
    return f"{mistake.blank + 1}: {typed}" if content.typing else typed


def mistake_named(name: str, content: Content) -> Mistake:
    if not content.typing:
        return Mistake(0, name)
    number, _, typed = name.partition(": ")
    return Mistake(int(number) - 1, typed)


def is_listed(name: str, content: Content) -> bool:
    """Whether it is a wrong option, which a check or a teacher has found not to fit."""
    return any(option.text == name and not option.is_accepted for option in content.options)


def is_wrong(name: str, content: Content) -> bool:
    """Whether it is still wrong: a teacher may have accepted it since it was given."""
    blank, typed = mistake_named(name, content)
    return is_listed(name, content) or not _marked(content, blank, typed).is_right


def slips_in(name: str, content: Content) -> tuple[str, ...]:
    return _marked(content, *mistake_named(name, content)).slips


def change_in(name: str, content: Content) -> Change | None:
    """How to mend a near miss: "s" to "c" in "nesessary". None for other words, and numbers."""
    blank, typed = mistake_named(name, content)
    key = nearest_key([_plain(content, each) for each in content.keys[blank]], typed)
    given, wanted = letters(typed), letters(key)
    most_left = len(wanted) // 2
    for end in (0, -1):
        while given and wanted and given[end] == wanted[end]:
            del given[end], wanted[end]
    is_near = max(len(given), len(wanted)) <= most_left and not any(map(str.isdigit, key))
    change = Change("".join(given), "".join(wanted))
    return change if is_near and " " not in change else None


def _marked(content: Content, blank: int, text: str) -> Marked:
    plain, accepted = _plain(content, text), content.keys[blank]
    alike = (o for o in content.options if o.blank == blank and _plain(content, o.text) == plain)
    option = min(alike, key=lambda each: not each.is_accepted, default=None)
    if option and option.is_accepted:
        return Marked(text, option.text, True, option, "")
    if not content.typing or not plain:
        return Marked(text, accepted[0], False, option, option.text if option else plain)
    case = content.typing.match_case
    singles = single_mistakes([accepted], [text], match_case=case, within_blanks=True)
    slips = tuple(name_of(content, Mistake(blank, each.typed)) for each in singles)
    name = name_of(content, Mistake(blank, text))
    return Marked(
        text, nearest_key(accepted, plain), False, None, name, slips if len(slips) > 1 else ()
    )


def _plain(content: Content, text: str) -> str:
    return normalised(text, match_case=bool(content.typing and content.typing.match_case))
