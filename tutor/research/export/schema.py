"""How a table is described. Its files in every format, and its codebook, follow from this."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Format(StrEnum):
    CSV = "csv"
    PARQUET = "parquet"
    DATASHOP = "datashop"


class Type(StrEnum):
    """Frictionless's types. An array or an object is written as JSON text."""

    STRING = "string"
    TEXT = "text"  # a string that somebody wrote, which a spreadsheet must not run
    INTEGER = "integer"
    NUMBER = "number"
    BOOLEAN = "boolean"
    DATE = "date"
    DATETIME = "datetime"
    ARRAY = "array"
    OBJECT = "object"


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    description: str
    is_optional: bool = False
    enum: Iterable[str] = ()
    minimum: int | None = None


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    description: str
    key: str  # the names of its primary key's fields
    fields: list[Field]
    references: Mapping[str, str] = field(default_factory=dict)  # fields, and the table they key

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.fields]


def optional(
    name: str, type_: Type, description: str, enum: Iterable[str] = (), minimum: int | None = None
) -> Field:
    return Field(name, type_, description, True, enum, minimum)
