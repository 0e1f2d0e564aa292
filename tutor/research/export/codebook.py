"""The Frictionless data package that describes an export."""

from collections.abc import Collection, Iterator
from datetime import datetime
from importlib.metadata import version
from typing import Any

from tutor.research.export.schema import Field, Format, Table, Type
from tutor.research.export.tables import DATASHOP, TABLES

_ABOUT = (
    "Answers to Clozewise's items, under pseudonyms. Only an empty cell is missing: NA and null "
    "are text, so give pandas keep_default_na=False and na_values=['']. In CSV and DataShop files, "
    "text that a spreadsheet would run as a formula has an apostrophe put before it. To undo that, "
    "remove the first character of any cell that matches ^'+[-=+@\\t\\r＝＋－＠]. Parquet is exact."
)
_SUFFIXES = {Format.CSV: "csv", Format.PARQUET: "parquet", Format.DATASHOP: "tsv"}
_MEDIA_TYPES = {
    Format.CSV: "text/csv",
    Format.PARQUET: "application/vnd.apache.parquet",
    Format.DATASHOP: "text/tab-separated-values",
}
# Frictionless reads Parquet through pandas, and sees a null as one of these.
_NULLS = {Type.INTEGER: "nan", Type.NUMBER: "nan", Type.DATETIME: "NaT"}


def files_in(formats: Collection[str]) -> Iterator[tuple[Table, Format, str]]:
    for format_ in filter(formats.__contains__, Format):
        for table in [DATASHOP] if format_ == Format.DATASHOP else TABLES.values():
            yield table, format_, f"{table.name}.{_SUFFIXES[format_]}"


def data_package(formats: Collection[str], filters: dict[str, Any], now: datetime) -> object:
    return {
        "profile": "data-package",
        "name": "clozewise-export",
        "title": "Clozewise export",
        "description": _ABOUT,
        "created": now.isoformat(timespec="seconds"),
        "clozewise": {"version": version("clozewise"), "filters": filters},
        "resources": [_resource(*each) for each in files_in(formats)],
    }


def _resource(table: Table, format_: Format, path: str) -> dict[str, object]:
    resource: dict[str, object] = {
        "profile": "tabular-data-resource",
        "name": _name(table, format_),
        "description": table.description,
        "path": path,
        "format": _SUFFIXES[format_],
        "mediatype": _MEDIA_TYPES[format_],
    }
    if format_ != Format.PARQUET:
        delimiter = "," if format_ == Format.CSV else "\t"
        dialect = {"delimiter": delimiter, "lineTerminator": "\n", "skipInitialSpace": False}
        resource |= {"encoding": "utf-8", "dialect": dialect}
    return resource | {"schema": _schema(table, format_)}


def _name(table: Table, format_: Format) -> str:
    return f"{table.name}-parquet" if format_ == Format.PARQUET else table.name


def _schema(table: Table, format_: Format) -> dict[str, object]:
    schema: dict[str, object] = {
        "fields": [_field(each, format_) for each in table.fields],
        "missingValues": [""],
        "primaryKey": table.key.split(),
    }
    keys = [
        {
            "fields": fields.split(),
            "reference": {
                "resource": "" if other == table.name else _name(TABLES[other], format_),
                "fields": TABLES[other].key.split(),
            },
        }
        for fields, other in table.references.items()
    ]
    return schema | ({"foreignKeys": keys} if keys else {})


def _field(field: Field, format_: Format) -> dict[str, object]:
    constraints: dict[str, object] = {"required": not field.is_optional}
    if field.enum:
        constraints["enum"] = list(field.enum)
    if field.minimum is not None:
        constraints["minimum"] = field.minimum
    described: dict[str, object] = {
        "name": field.name,
        "type": Type.STRING if field.type == Type.TEXT else field.type,
        "description": field.description,
        "constraints": constraints,
    }
    if format_ == Format.PARQUET and field.is_optional and field.type in _NULLS:
        described["missingValues"] = ["", _NULLS[field.type]]
    return described
