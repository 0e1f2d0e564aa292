"""An item as the review queue shows it, with what is known of each option in plain words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import F, Prefetch

from generation.language.pivots import PIVOTS
from itembank.content import DISTRACTORS, DOUBTED_RISK, Level, Option, Role
from itembank.models import Item
from itembank.typing_aids import buttons
from tutor.desk.method_labels import ASKERS, option_labels

_REASONS_SHOWN = 2
_GRADE_KEYS = dict(zip(Item.EditNeeded, "niomd", strict=True))


class Judged(NamedTuple):
    option: Option
    why: str
    sureness: str
    is_doubted: bool
    stand_in: str  # what a swap would put in its place


@dataclass
class Card:
    item: Item
    warning: str = ""
    alerts: Sequence[str] = ()
    misgraded: int = 0  # answers that a change just made would grade otherwise

    @property
    def name(self) -> str:
        """In the page, where a fork takes the place of its original."""
        return f"item-{self.item.forked_from_id or self.item.pk}"

    @property
    def wrong(self) -> list[Judged]:
        options = self.item.version.options
        spares = [option for option in options if option.role == Role.SPARE]
        stand_in = next(iter(spares or self.item.runners_up), "")
        return [
            Judged(
                option,
                _why(option, option_labels(self.item.kind)),
                _sureness(option, risk),
                (risk or 0) >= DOUBTED_RISK,
                str(stand_in),
            )
            for option in options
            if option.role == Role.DISTRACTOR
            for risk in [self.item.risk_of(option)]
        ]

    @property
    def more_options(self) -> str:
        roles = [(option.text, option.role) for option in self.item.version.options]
        spares = ", ".join(text for text, role in roles if role == Role.SPARE)
        is_crowded = sum(role == Role.DISTRACTOR for _, role in roles) > DISTRACTORS
        notes = ["Learners see three of these." * is_crowded, f"Spare: {spares}." * bool(spares)]
        return " ".join(notes).strip()

    @property
    def about(self) -> str:
        item, usage, excerpt = self.item, self.item.version.usage, self.item.version.excerpt
        parts = (
            usage.pattern if usage else item.kind,
            item.level and Level(item.level).name,
            item.credit or ("" if excerpt else getattr(item, "text_title", "")),
            self._source,
        )
        return " · ".join(str(part) for part in parts if part)

    @property
    def buttons(self) -> list[str]:
        return buttons(self.item.version.question) if self.item.version.typing else []

    @property
    def grades(self) -> list[tuple[Item.EditNeeded, str]]:
        """Each with its key. A starter item, or a class's version of one, was not generated."""
        item = self.item
        is_drafted = item.version.passage_copy_id and not (item.starter_id or item.forked_from_id)
        return list(_GRADE_KEYS.items()) if is_drafted else []

    @property
    def faults(self) -> list[Item.Fault]:
        """To choose from, once it is rejected and until one is chosen."""
        is_asked = self.item.status == Item.Status.REJECTED and not self.item.rejected_for
        return list(Item.Fault) if is_asked else []

    @property
    def _source(self) -> str:
        """What asked a reading question."""
        methods = self.item.version.accepted[0].methods
        return next((f"made by {ASKERS[each]}" for each in methods if each in ASKERS), "")

    @property
    def was_edited(self) -> bool:
        """Since it could first have been answered."""
        version, is_draft = self.item.version, self.item.status == Item.Status.DRAFT
        return version.number > 1 and not is_draft


def cards_for(ids: Iterable[int]) -> list[Card]:
    """In the order given, and in two queries."""
    ids = list(ids)
    family = Item.objects.select_related("current").defer("stored_runners_up").order_by("pk")
    items = (
        Item.objects.select_related("current__usage__pattern")
        .annotate(text_title=F("passage__title"))
        .prefetch_related(Prefetch("family", family))
        .in_bulk(ids)
    )
    return [Card(items[pk]) for pk in ids if pk in items]


def _why(option: Option, labels: dict[str, str]) -> str:
    methods = [method for method in labels if method in option.methods][:_REASONS_SHOWN]
    return "; ".join(_reason(labels[each], option.evidence.get(each, {})) for each in methods)


def _reason(label: str, evidence: dict[str, Any]) -> str:
    if pivots := evidence.get("pivots"):
        return f"comes back from {', '.join(PIVOTS[code].name for code in pivots)}"
    return label


def _sureness(option: Option, risk: float | None) -> str:
    if risk is None:
        return "" if "starter" in option.methods else "not checked"
    return ("over 99%" if risk < 0.005 else f"{1 - risk:.0%}") + " sure it is wrong"
