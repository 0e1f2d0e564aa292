from itembank.models.banks import Bank, Passage, PassageCopy, marked_excerpt, stored_excerpt
from itembank.models.explanations import Caption, Explanation
from itembank.models.items import LEVEL_CHOICES, Item, ItemVersion
from itembank.models.usages import KIND_CHOICES, Pattern, Usage

__all__ = [
    "KIND_CHOICES",
    "LEVEL_CHOICES",
    "Bank",
    "Caption",
    "Explanation",
    "Item",
    "ItemVersion",
    "Passage",
    "PassageCopy",
    "Pattern",
    "Usage",
    "marked_excerpt",
    "stored_excerpt",
]
