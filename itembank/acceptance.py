"""How much of what each method proposed has a teacher kept?"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from itembank.content import Kind, Role
from itembank.models import Item, ItemVersion

LATEST = 300  # reviews; so the figures follow changes in the generators, and the page stays quick


@dataclass
class Kept:
    kept: int = 0
    of: int = 0

    def count(self, is_kept: bool) -> None:
        self.kept += is_kept
        self.of += 1


@dataclass
class Acceptance:
    items: dict[str, Kept] = field(default_factory=lambda: defaultdict(Kept))  # by kind
    unedited: dict[str, Kept] = field(default_factory=lambda: defaultdict(Kept))
    options: dict[tuple[str, str], Kept] = field(default_factory=lambda: defaultdict(Kept))
    faults: Counter[str] = field(default_factory=Counter)
    # Of reading questions, by the source that asked them.
    sources: dict[str, Kept] = field(default_factory=lambda: defaultdict(Kept))
    edits: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def acceptance_by(teacher_id: int) -> Acceptance:
    """Only generated items count. An option is kept if it is still wrong in the approved item."""
    reviewed = Item.objects.filter(reviewed_by=teacher_id).order_by("-reviewed_at")[:LATEST]
    columns = ("pk", "kind", "status", "rejected_for", "forked_from", "current__stored_options")
    rows = list(reviewed.values_list(*columns, "current__number", "edit_needed"))
    firsts = ItemVersion.objects.filter(item__in=[row[0] for row in rows], number=1)
    # The author is tested here: in the query, SQLite would go through every generated version.
    versions = firsts.values_list("item", "stored_options", "author")
    as_generated = {item: options for item, options, author in versions if author is None}
    found = Acceptance()
    for pk, kind, status, fault, original, options, number, edit_needed in rows:
        if pk not in as_generated or original or status == Item.Status.DRAFT:
            continue
        is_approved = status != Item.Status.REJECTED
        found.items[kind].count(is_approved)
        found.unedited[kind].count(is_approved and number == 1)
        found.faults.update([Item.Fault(fault).label] if fault else [])
        wrong = {option["text"] for option in options if option["role"] != Role.ACCEPTED}
        for option in as_generated[pk]:
            for method in option["methods"]:
                if option["role"] != Role.ACCEPTED:
                    found.options[kind, method].count(is_approved and option["text"] in wrong)
                elif kind == Kind.READING:
                    found.sources[method].count(is_approved)
                    found.edits[method][edit_needed] += 1
    return found
