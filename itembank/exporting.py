"""Stored items as questions, in two queries and one for each passage."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from itembank.content import Content, Excerpt, Kind, Level, Role, Typing, stored_options
from itembank.exchange.passages import as_excerpt
from itembank.exchange.questions import Choice, Question
from itembank.explanations import STILL_HOLDS, NoteIndex
from itembank.marking import is_wrong, mistake_named
from itembank.models import Explanation, Item, marked_excerpt

_UNPRINTABLE = re.compile("[\x00-\x1f\ufffe\uffff]+")  # XML cannot hold these, nor GIFT a new line


def approved_items(
    items: QuerySet[Item],
    *,
    bank: int | None = None,
    passage: int | None = None,
    kind: str | None = None,
    level: int | None = None,
) -> QuerySet[Item]:
    """Not those kept for follow-ups, which measure retention only while they are unseen."""
    wanted = {"bank": bank, "passage": passage, "kind": kind, "level": level}
    chosen = items.filter(**{name: value for name, value in wanted.items() if value})
    # `is_reserve=False` would become NOT is_reserve, which cannot use the index.
    return chosen.filter(status=Item.Status.APPROVED, is_reserve__in=[False]).order_by("pk")


def as_questions(items: QuerySet[Item]) -> list[Question]:
    """Spare options stay behind, since they are shown only in place of another."""
    explanations = _explanations(items)
    rows = items.values_list(
        *("pk", "bank", "usage", "pattern", "kind"),
        *("current__stem", "current__stored_options", "current__level", "current__stored_typing"),
        # A fork stands for its original. The time tells two installations' items apart.
        Coalesce("forked_from", "pk"),
        Coalesce("forked_from__created_at", "created_at"),
        *("current__passage_copy", "current__evidence_start", "current__evidence_end"),
    )
    questions = []
    for row in rows.iterator():
        pk, bank, usage, pattern, kind, stem, options, level, typed, origin, made, *passage = row
        found = explanations.find(bank, pk, usage, pattern)
        notes = {wrong: one_line(note.text) for wrong, note in found.items()}
        typing = Typing(**typed) if typed else None
        blanks = (
            _blanks(Content(stem, stored_options(options), typing=typing), notes) if typing else ()
        )
        questions.append(
            Question(
                one_line(stem),
                tuple(chain(*blanks)) or _choices(options, notes),
                notes.get("", ""),
                Level(level) if level else None,
                Kind(kind),
                id=f"{origin}_{made.timestamp():.0f}",
                excerpt=_printable(marked_excerpt(*passage)),
                typing=typing,
                blanks=blanks,
            )
        )
    return questions


def _choices(options: list[dict[str, Any]], notes: Mapping[str, str]) -> tuple[Choice, ...]:
    return (
        *(Choice(one_line(o["text"]), True) for o in options if o["role"] == Role.ACCEPTED),
        *(
            Choice(one_line(o["text"]), False, notes.get(o["text"], ""))
            for o in options
            if o["role"] == Role.DISTRACTOR
        ),
    )


def _blanks(content: Content, notes: Mapping[str, str]) -> tuple[tuple[Choice, ...], ...]:
    """Each one's accepted answers, and its wrong ones that have an explanation."""
    blanks = [[Choice(one_line(key), True) for key in keys] for keys in content.keys]
    for name, text in notes.items():
        if name and is_wrong(name, content):
            blank, typed = mistake_named(name, content)
            blanks[blank].append(Choice(one_line(typed), False, text))
    return tuple(map(tuple, blanks))


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def _printable(excerpt: Excerpt | None) -> Excerpt | None:
    if not excerpt:
        return None
    paragraphs = map(one_line, excerpt.paragraphs)
    if (text := "\n\n".join(paragraphs)) == excerpt.text:
        return replace(excerpt, title=one_line(excerpt.title))
    return as_excerpt(one_line(excerpt.title), [text], one_line(excerpt.evidence))


def _explanations(items: QuerySet[Item]) -> NoteIndex:
    found = Explanation.objects.filter(
        STILL_HOLDS,
        Q(item__in=items.values("pk"))
        | Q(usage__in=items.values("usage"))
        | Q(pattern__in=items.values("pattern")),
    )
    return NoteIndex(found)
