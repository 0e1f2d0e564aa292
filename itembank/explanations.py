from django.db.models import Q

from itembank.models import Explanation, ItemVersion


def explanation_for(version: ItemVersion, wrong_answer: str = "") -> Explanation | None:
    """The most particular explanation in the item's own bank.

    Another bank's note on "look at" may be about another sense, so it is never borrowed.
    """
    subject = Q(item_id=version.item_id)
    if usage := version.usage:
        subject |= Q(usage=usage) | Q(pattern_id=usage.pattern_id)
    found = Explanation.objects.filter(
        subject, bank_id=version.item.bank_id, wrong_answer__in=["", wrong_answer]
    )
    return max(
        found,
        key=lambda each: (bool(each.wrong_answer), bool(each.item_id), bool(each.usage_id)),
        default=None,
    )
