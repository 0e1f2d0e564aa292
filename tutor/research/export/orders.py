from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from jobs.errors import ReadableError
from tutor.accounts.models import User
from tutor.research.cohorts import Cohort, Filters, cohorts_of
from tutor.research.export.schema import Format


@dataclass(frozen=True)
class Order:
    """What is to be in an export."""

    cohorts: Sequence[str] = ()  # by name; none stands for all that may be seen
    filters: Filters = field(default_factory=Filters)
    formats: Sequence[str] = tuple(Format)
    with_typed_text: bool = False

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Order:
        since, until = (stored[at] and date.fromisoformat(stored[at]) for at in ("since", "until"))
        filters = Filters(since, until, stored["with_simulated"])
        return cls(stored["cohorts"], filters, stored["formats"], stored["with_typed_text"])

    def as_json(self) -> dict[str, Any]:
        since, until = self.filters.since, self.filters.until
        return {
            "cohorts": list(self.cohorts),
            "since": since and since.isoformat(),
            "until": until and until.isoformat(),
            "with_simulated": self.filters.with_simulated,
            "with_typed_text": self.with_typed_text,
            "formats": list(self.formats),
        }

    def cohorts_for(self, researcher: User | None) -> list[Cohort]:
        allowed = cohorts_of(researcher, self.filters)
        if refused := [name for name in self.cohorts if name not in allowed]:
            raise ReadableError(f"There is no such study or shared class: {', '.join(refused)}.")
        return [each for name, each in allowed.items() if name in self.cohorts or not self.cohorts]
