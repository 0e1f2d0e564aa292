"""What a teacher asks for, whether on a page or at the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from itembank.content import Kind


@dataclass(frozen=True)
class Order:
    """Plain values, so that a job can keep it as JSON."""

    kinds: Sequence[Kind] = (Kind.PREPOSITION,)
    language: str = ""  # the first language that options should suit
    other_languages: Sequence[str] = ()  # of the rest of the class, the commonest first
    level: int | None = None  # of the class; vocabulary is chosen near it
    word_list: Mapping[str, int] = field(default_factory=dict)  # the teacher's own levels
    words: Sequence[str] = ()  # if any, the only ones to make gaps of
    sources: Sequence[str] = ()  # of vocabulary options; by default, all
    pivots: Sequence[str] = ()  # by default, `routes.choose_routes` decides
    routes: Sequence[tuple[str, int]] | None = None  # those that could be had, once that is known
    recipe: tuple[int, int] | None = None  # the paper's, in place of the fast mode
    askers: Sequence[str] = ()  # of reading questions: "transformations", "patterns", or both
    patterns_file: str = ""  # a researcher's own, in place of those that ship

    @property
    def gap_kinds(self) -> list[Kind]:
        return [kind for kind in self.kinds if kind != Kind.READING]

    @classmethod
    def within(cls, state: Mapping[str, Any]) -> Order:
        return cls(**{each.name: state[each.name] for each in fields(cls) if each.name in state})
