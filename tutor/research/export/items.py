"""The items, their options and their passages, with where each came from but not from whom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from itembank.content import Level, Role, Words
from itembank.models import PassageCopy
from itembank.revisions import TEACHER
from tutor.practice.sql import listed
from tutor.research.export import tables
from tutor.research.export.columns import (
    Column,
    Columns,
    as_json,
    in_batches,
    mapped,
    no_collecting,
    select,
)
from tutor.research.export.files import Files
from tutor.research.export.schema import Type

type StoredOptions = list[dict[str, Any]]

_VERSIONS = """FROM itembank_itemversion v JOIN itembank_item i ON i.id = v.item_id
LEFT JOIN itembank_usage u ON u.id = v.usage_id LEFT JOIN itembank_pattern p ON p.id = u.pattern_id
WHERE v.id IN ({ids}) ORDER BY v.id"""
_BY_A_TEACHER = """EXISTS (SELECT 1 FROM itembank_itemversion w
    WHERE w.item_id = i.id AND w.number BETWEEN {first} AND {last} AND w.author_id + 0 > 0)"""
_WORDS = ("head", "key", "object")
_IDENTITY = {
    "version_id": (Type.INTEGER, "v.id"),
    "item_id": (Type.INTEGER, "i.id"),
    "item_version": (Type.INTEGER, "v.number"),
    "kind": (Type.STRING, "i.kind"),
    "usage_id": (Type.INTEGER, "u.id"),
    "pattern_id": (Type.INTEGER, "p.id"),
    "stored_options": (Type.ARRAY, "v.stored_options"),
    **{f"{of}.{word}": (Type.TEXT, f'{of}."{word}"') for of in "up" for word in _WORDS},
}
_DETAILS = {
    "stem": (Type.TEXT, "v.stem"),
    "typing": (Type.ARRAY, "v.stored_typing"),
    "passage_id": (Type.STRING, "v.passage_copy_id"),
    "evidence_start": (Type.INTEGER, "v.evidence_start"),
    "evidence_end": (Type.INTEGER, "v.evidence_end"),
    "level": (Type.INTEGER, "v.level"),
    "difficulty": (Type.NUMBER, "i.difficulty"),
    "forked_from_item_id": (Type.INTEGER, "i.forked_from_id"),
    "credit": (Type.TEXT, "i.credit"),
    "is_starter": (Type.BOOLEAN, "i.starter_id IS NOT NULL"),
    "was_written": (Type.BOOLEAN, _BY_A_TEACHER.format(first=1, last=1)),
    "was_edited": (Type.BOOLEAN, _BY_A_TEACHER.format(first=2, last="v.number")),
}


def read_versions(
    ids: Iterable[int], with_details: bool = False
) -> tuple[dict[str, Column], list[StoredOptions]]:
    found = select(
        _IDENTITY | (_DETAILS if with_details else {}), _VERSIONS.format(ids=listed(ids))
    )
    options = list(map(orjson.loads, found.pop("stored_options").to_pylist()))
    for name, of in (("usage", "u"), ("pattern", "p")):
        words = zip(*(found.pop(f"{of}.{word}").to_pylist() for word in _WORDS), strict=True)
        found[name] = pa.array([each[1] and str(Words(*each)) for each in words], pa.string())
    return found | {"key": pa.array(map(_key, options), pa.string())}, options


def write_items(versions: Iterable[int], files: Files) -> None:
    passages: set[str] = set()
    for ids in in_batches(versions):
        passages.update(_write_versions(ids, files))
    for digest in sorted(passages):
        passage = PassageCopy.objects.filter(pk=digest)
        files.write_rows(tables.PASSAGES, passage.values_list("pk", "title", "text"))


@no_collecting()
def _write_versions(ids: Sequence[int], files: Files) -> list[str]:
    """Returns their passages."""
    items, options = read_versions(ids, with_details=True)
    files.write(tables.ITEMS, items | _described(items, options))
    files.write_rows(tables.OPTIONS, _option_rows(ids, options))
    return list(pc.unique(items["passage_id"].drop_null()).to_pylist())


def _key(options: StoredOptions) -> str:
    accepted = defaultdict(list)
    for option in options:
        if option["role"] == Role.ACCEPTED:
            accepted[option["blank"]].append(option["text"])
    return " | ".join([" / ".join(accepted[blank]) for blank in sorted(accepted)])


def _described(items: Columns, options: list[StoredOptions]) -> dict[str, Column]:
    flags = (items[name].to_pylist() for name in ("is_starter", "was_written", "was_edited"))
    sources, edits = zip(*map(_provenance, options, *flags, strict=True), strict=True)
    return {
        "prompt": mapped(items["typing"], lambda t: orjson.loads(t)["prompt"], pa.string()),
        "level": mapped(items["level"], lambda level: Level(level).name, pa.string()),
        "source": pa.array(sources),
        "edited": pa.array(edits),
    }


def _provenance(
    options: StoredOptions, is_starter: bool, was_written: bool, was_edited: bool
) -> tuple[str, bool]:
    """A copy has no history, but its options still say where they are from."""
    methods = {method for option in options for method in option["methods"]}
    if is_starter or "starter" in methods:
        source = tables.STARTER
    elif "import" in methods:
        source = tables.IMPORTED
    elif was_written or all(TEACHER in option["methods"] for option in options):
        return tables.WRITTEN, was_edited
    else:
        source = tables.GENERATED
    return source, was_edited or TEACHER in methods


def _option_rows(ids: Sequence[int], options: list[StoredOptions]) -> Iterator[tuple[object, ...]]:
    for version, of_version in zip(ids, options, strict=True):
        for option in of_version:
            yield (
                version,
                option["id"],
                option["blank"] + 1,
                option["text"],
                option["role"],
                as_json(option["methods"]),
                *_evidence(option["evidence"]),
            )


def _evidence(evidence: dict[str, Any]) -> tuple[str | None, ...]:
    """Its pivots, its first languages, and all of it."""
    pivots, languages = {}, set()
    for found in evidence.values():
        if isinstance(found, dict):
            if "pivots" in found:
                pivots = {code: trip["model"] for code, trip in found["pivots"].items()}
            if "language" in found:
                languages.add(found["language"])
    return (
        as_json(pivots) if pivots else None,
        as_json(sorted(languages)) if languages else None,
        as_json(evidence) if evidence else None,
    )
