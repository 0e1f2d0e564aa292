"""Find stored explanations. Each function gives an item's notes by wrong answer.

The note for "" suits any wrong answer. `marking.py` says how a typed one is named. Notes come only
from the item's own bank, since another's on "look at" may be about another sense, and from the
captions in `own_bank`, which is that of the learner's class.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import F, Q, QuerySet

from itembank.models import Explanation, Item

# A caption says nothing of a sentence that has been reworded since it was approved.
STILL_HOLDS = Q(version=None) | Q(
    version__fingerprint=F("item__fingerprint"), version__stem=F("item__current__stem")
)
STILL_HOLDS_SQL = """(x.version_id IS NULL OR (SELECT was.fingerprint = v.fingerprint
    AND was.stem = v.stem FROM itembank_itemversion was, itembank_itemversion v
    WHERE was.id = x.version_id AND v.id = {version}))"""

# Plain SQL, because it runs at every tap. The most particular come last.
_NOTES = f"""
SELECT wrong_answer, text, example FROM itembank_explanation x
WHERE (bank_id = %(bank)s AND (item_id = %(item)s OR usage_id = %(usage)s
    OR pattern_id = %(pattern)s) OR bank_id = %(own)s AND item_id = %(item)s)
AND {STILL_HOLDS_SQL.format(version="%(version)s")}
ORDER BY bank_id != %(bank)s, item_id IS NOT NULL, usage_id IS NOT NULL"""


class Note(NamedTuple):
    text: str
    example: str
    is_for_option: bool = False  # and not for any wrong answer


type Notes = dict[str, Note]


def find_notes(
    bank: int, item: int, version: int, usage: int | None, pattern: int | None, own_bank: int | None
) -> Notes:
    subject = {"item": item, "version": version, "usage": usage, "pattern": pattern}
    with connection.cursor() as cursor:
        cursor.execute(_NOTES, subject | {"bank": bank, "own": own_bank})
        return {wrong: Note(text, example, bool(wrong)) for wrong, text, example in cursor}


def notes_on(item: Item) -> Notes:
    """Those that are written with the item. Captions have a page of their own."""
    return _by_item([item], Explanation.objects.filter(caption=None), None)[item.pk]


def notes_by_item(items: Sequence[Item], own_bank: int | None = None) -> dict[int, Notes]:
    return _by_item(items, Explanation.objects.filter(STILL_HOLDS), own_bank)


class NoteIndex:
    """Many items' notes, read in one query."""

    def __init__(self, explanations: QuerySet[Explanation]) -> None:
        self._by_subject = defaultdict[tuple[int | None, ...], Notes](dict)
        columns = ("bank", "item", "usage", "pattern", "wrong_answer", "text", "example")
        for *subject, wrong, text, example in explanations.values_list(*columns):
            self._by_subject[*subject][wrong] = Note(text, example, bool(wrong))

    def find(
        self,
        bank: int,
        item: int,
        usage: int | None,
        pattern: int | None,
        own_bank: int | None = None,
    ) -> Notes:
        """A note on a usage overrides its pattern's, an item's both, and a caption all three."""
        stored = self._by_subject.get
        return (
            stored((bank, None, None, pattern), {})
            | stored((bank, None, usage, None), {})
            | stored((bank, item, None, None), {})
            | stored((own_bank, item, None, None), {})
        )


def _by_item(
    items: Sequence[Item], among: QuerySet[Explanation], own_bank: int | None
) -> dict[int, Notes]:
    found = among.filter(
        Q(item__in=items)
        | Q(usage__in={item.usage_id for item in items})
        | Q(pattern__in={item.pattern_id for item in items}),
        bank__in={own_bank, *(item.bank_id for item in items)},
    )
    index = NoteIndex(found)
    return {
        item.pk: index.find(item.bank_id, item.pk, item.usage_id, item.pattern_id, own_bank)
        for item in items
    }
