"""What an item says after a teacher's change. Nothing here is stored."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from itembank.content import DISTRACTORS, GAP, Content, Excerpt, Option, Role, Typing
from itembank.marking import LONGEST_KEY, is_listed, mark
from itembank.typed_answers import Keys, Mistake
from jobs.errors import ReadableError

TEACHER = "teacher"  # the method of an option that a teacher wrote


class RevisionError(ReadableError):
    pass


def revised(
    old: Content,
    stem: str,
    accepted: Sequence[str],
    wrong: Sequence[str],
    excerpt: Excerpt | None = None,
) -> Content:
    """It keeps what is still known: how an option was judged holds only for the same question."""
    is_same = stem == old.stem
    known = {o.text: o if is_same else replace(o, evidence={}) for o in old.options}
    shown = max(DISTRACTORS, len(old.texts(Role.DISTRACTOR)))  # an imported item may have more
    roles = (
        (accepted, Role.ACCEPTED),
        (wrong[:shown], Role.DISTRACTOR),
        (wrong[shown:], Role.SPARE),
    )
    options = [
        replace(known.get(text) or Option(text, role, methods=(TEACHER,)), role=role)
        for texts, role in roles
        for text in texts
    ]
    is_alike = SequenceMatcher(None, old.stem.split(), stem.split()).ratio() >= 0.5
    is_alike &= _beside_gap(old.stem) == _beside_gap(stem)
    keeps_key = bool(old.options) and old.key.casefold() == accepted[0].casefold()
    practises = old.practises if is_alike and keeps_key else None
    return Content(stem, tuple(options), practises, old.level, excerpt or old.excerpt)


def swapped(old: Content, option_id: int, runners_up: Sequence[Option]) -> Content:
    """The next candidate takes a wrong option's place."""
    if not (stand_in := _stand_in_for(old, option_id, runners_up)):
        raise RevisionError("There is no other option that is surely wrong. Edit it instead.")
    return _replaced(old, option_id, stand_in)


def also_right(old: Content, option_id: int, runners_up: Sequence[Option]) -> Content:
    """Learners see only the first right answer, so the next candidate fills the empty place."""
    stand_in = _stand_in_for(old, option_id, runners_up)
    new = _replaced(old, option_id, stand_in)
    if not new.texts(Role.DISTRACTOR):
        raise RevisionError("That would leave no wrong option. Edit the item, or reject it.")
    accepted = replace(_wrong_option(old, option_id), role=Role.ACCEPTED)
    return replace(new, options=(*new.options, accepted))


def typed_content(stem: str, keys: Keys, typing: Typing, method: str = TEACHER) -> Content:
    options = tuple(
        Option(text, Role.ACCEPTED, (method,), blank=blank)
        for blank, accepted in enumerate(keys)
        for text in accepted
    )
    return Content(stem, options, typing=typing)


def also_typed(old: Content, mistake: Mistake, runners_up: Sequence[Option]) -> Content:
    """Accept what a learner gave, whether or not it is an option."""
    blank, typed = mistake
    if blank not in range(len(old.keys)):
        raise RevisionError("That is not an answer to this item.")
    if is_listed(typed, old):
        return also_right(old, next(o.id for o in old.options if o.text == typed), runners_up)
    marked = mark(old, [*[""] * blank, typed])[blank]
    if marked.is_right:
        raise RevisionError("That answer is accepted already.")
    if marked.option:
        return also_right(old, marked.option.id, runners_up)
    if not 0 < len(marked.text) <= LONGEST_KEY:
        raise RevisionError(f"A typed answer needs from 1 to {LONGEST_KEY} characters.")
    accepted = Option(marked.text, Role.ACCEPTED, (TEACHER,), blank=blank)
    return replace(old, options=(*old.options, accepted))


def _beside_gap(stem: str) -> list[str]:
    """The words that a usage is likely to come from."""
    before, _, after = stem.casefold().partition(GAP)
    return re.findall(r"\w+", before)[-1:] + re.findall(r"\w+", after)[:2]


def _wrong_option(content: Content, option_id: int) -> Option:
    for option in content.options:
        if option.id == option_id and not option.is_accepted:
            return option
    raise RevisionError("That is not one of its wrong options.")


def _stand_in_for(content: Content, option_id: int, runners_up: Sequence[Option]) -> Option | None:
    """A spare option, or else the best runner-up. A spare itself needs no stand-in."""
    if _wrong_option(content, option_id).role != Role.DISTRACTOR:
        return None
    spares = [option for option in content.options if option.role == Role.SPARE]
    return next(iter([*spares, *runners_up]), None)


def _replaced(content: Content, option_id: int, stand_in: Option | None) -> Content:
    options = [
        stand_in and replace(stand_in, role=option.role) if option.id == option_id else option
        for option in content.options
        if option != stand_in
    ]
    return replace(content, options=tuple(filter(None, options)))
