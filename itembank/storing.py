"""Store items and their versions. Every writer, from a job to the starter bank, comes here."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import batched
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Subquery

from itembank.content import (
    GAP,
    READING_TOPIC,
    Content,
    Excerpt,
    Option,
    Practises,
    Role,
    Words,
    searchable,
)
from itembank.difficulty import starting_difficulty
from itembank.models import Item, ItemVersion, PassageCopy, Pattern, Usage

_BATCH = 500


@transaction.atomic
def create_items(new: Sequence[tuple[Item, Content]], author_id: int | None = None) -> list[Item]:
    """Save unsaved items, each with its first version."""
    usages = find_usages((item.kind, content.practises) for item, content in new)
    _keep_passages(content for _, content in new)
    for item, content in new:
        item.topic = READING_TOPIC if content.excerpt else item.topic
    versions = [_version(item, content, usages, [], author_id) for item, content in new]
    items = Item.objects.bulk_create(map(_item_as_of, versions), batch_size=_BATCH)
    ItemVersion.objects.bulk_create(versions, batch_size=_BATCH)
    for item, version in zip(items, versions, strict=True):
        item.current = version
    # bulk_update would build an expression for each item, which takes longer than storing it.
    first = Subquery(ItemVersion.objects.filter(item=OuterRef("pk")).values("pk"))
    for ids in batched((item.pk for item in items), _BATCH):
        Item.objects.filter(pk__in=ids).update(current=first)
    return items


@transaction.atomic
def add_version(item: Item, content: Content, author_id: int | None = None) -> None:
    usages = find_usages([(item.kind, content.practises)])
    _keep_passages([content])
    item.current = _version(item, content, usages, list(item.versions.all()), author_id)
    item.current.save()
    _item_as_of(item.current).save(
        update_fields=[
            "current",
            "usage",
            "pattern",
            "fingerprint",
            "difficulty",
            "level",
            "search_text",
        ]
    )


def search_text(stem: str, options: Sequence[Mapping[str, Any]]) -> str:
    """The sentence as it reads with its key, and then the options."""
    keys = {o["blank"]: o["text"] for o in reversed(options) if o["role"] == Role.ACCEPTED}
    for blank in sorted(keys):
        stem = stem.replace(GAP, keys[blank], 1)
    return searchable(" | ".join([stem, *(option["text"] for option in options)]))


def find_usages(wanted: Iterable[tuple[str, Practises | None]]) -> dict[tuple[str, Words], Usage]:
    """The usages by kind and words, created where they are new."""
    pattern_of = {(kind, each.usage): each.pattern for kind, each in wanted if each}
    patterns = _get_or_create(
        Pattern, {(kind, words): {} for (kind, _), words in pattern_of.items()}
    )
    return _get_or_create(
        Usage,
        {name: {"pattern": patterns[name[0], words]} for name, words in pattern_of.items()},
    )


def _get_or_create(
    model: Any, defaults: dict[tuple[str, Words], dict[str, Any]]
) -> dict[tuple[str, Words], Any]:
    rows = [model(kind=kind, **asdict(words), **extra) for (kind, words), extra in defaults.items()]
    model.objects.bulk_create(rows, ignore_conflicts=True, batch_size=_BATCH)
    stored = model.objects.filter(
        key__in={row.key for row in rows},
        head__in={row.head for row in rows},
        object__in={row.object for row in rows},
    )
    return {(row.kind, row.words): row for row in stored}


def _keep_passages(contents: Iterable[Content]) -> None:
    passages = {content.excerpt.unmarked for content in contents if content.excerpt}
    copies = [PassageCopy(_digest(each), each.title, each.text) for each in passages]
    PassageCopy.objects.bulk_create(copies, ignore_conflicts=True, batch_size=_BATCH)


def _digest(excerpt: Excerpt) -> str:
    return hashlib.blake2b(f"{excerpt.title}\0{excerpt.text}".encode(), digest_size=16).hexdigest()


def _version(
    item: Item,
    content: Content,
    usages: dict[tuple[str, Words], Usage],
    earlier: list[ItemVersion],
    author_id: int | None,
) -> ItemVersion:
    version = ItemVersion(
        item=item,
        number=len(earlier) + 1,
        stem=content.stem,
        stored_options=[dict(vars(option)) for option in _with_ids(content.options, earlier)],
        stored_typing=asdict(content.typing) if content.typing else None,
        usage=usages[item.kind, content.practises.usage] if content.practises else None,
        level=content.level,
        fingerprint=content.fingerprint,
        author_id=author_id,
    )
    if excerpt := content.excerpt:
        version.passage_copy_id = _digest(excerpt)
        version.evidence_start, version.evidence_end = excerpt.start, excerpt.end
    return version


def _item_as_of(version: ItemVersion) -> Item:
    item = version.item
    item.usage, item.pattern_id = version.usage, version.usage.pattern_id if version.usage else None
    if (item.fingerprint, item.level) != (version.fingerprint, version.level):
        item.difficulty = starting_difficulty(version.level, version.fingerprint)
    item.fingerprint, item.level = version.fingerprint, version.level
    prompt = f"{version.typing.prompt} " if version.typing else ""
    item.search_text = search_text(prompt + version.stem, version.stored_options)
    return item


def _with_ids(options: Iterable[Option], earlier: list[ItemVersion]) -> list[Option]:
    ids = {(old.blank, old.text): old.id for version in earlier for old in version.options}
    return [
        replace(option, id=ids.setdefault((option.blank, option.text), len(ids) + 1))
        for option in options
    ]
