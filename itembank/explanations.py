from typing import NamedTuple

from django.db import connection

from itembank.models import Item

# Plain SQL, because it runs at every tap.
_MOST_PARTICULAR = """
SELECT text, example FROM itembank_explanation
WHERE bank_id = %s AND (item_id = %s OR usage_id = %s OR pattern_id = %s)
AND wrong_answer IN ('', %s)
ORDER BY wrong_answer = '', item_id IS NULL, usage_id IS NULL LIMIT 1
"""


class Note(NamedTuple):
    text: str
    example: str


def find_explanation(
    bank: int, item: int, usage: int | None, pattern: int | None, wrong_answer: str = ""
) -> Note | None:
    """Only from the item's own bank: another's note on "look at" may be about another sense."""
    with connection.cursor() as cursor:
        cursor.execute(_MOST_PARTICULAR, [bank, item, usage, pattern, wrong_answer])
        row = cursor.fetchone()
    return Note(*row) if row else None


def explanation_of(item: Item, wrong_answer: str = "") -> Note | None:
    return find_explanation(item.bank_id, item.pk, item.usage_id, item.pattern_id, wrong_answer)
