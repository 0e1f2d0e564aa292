"""Read the starter bank's files: patterns, their usages, and three sentences for each."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from itembank.content import DISTRACTORS, GAP, Content, Level, Option, Practises, Role, Words

MARKED_KEY = re.compile(r"\[(\w+)\]")


@dataclass(frozen=True)
class StarterItem:
    id: str  # stays the same when the sentence is mended
    topic: str
    content: Content


@dataclass(frozen=True)
class StarterPattern:
    words: Words
    explanation: str
    example: str
    items: list[StarterItem]


def read_starter(folder: Path) -> list[StarterPattern]:
    """Each file is named after the level of its patterns."""
    return [
        StarterPattern(
            _words(pattern["name"]),
            pattern["explanation"],
            pattern["example"],
            list(_items(pattern, Level[path.stem.upper()])),
        )
        for path in sorted(folder.glob("*.toml"))
        for pattern in tomllib.loads(path.read_text(encoding="utf-8"))["pattern"]
    ]


def _items(pattern: dict[str, Any], level: Level) -> Iterator[StarterItem]:
    for usage in pattern["usage"]:
        practises = Practises(_words(usage["name"]), _words(pattern["name"]))
        for number, item in usage["items"].items():
            before, key, after = MARKED_KEY.split(item["text"])
            wrong = [
                Option(text, Role.DISTRACTOR if place < DISTRACTORS else Role.SPARE, ("starter",))
                for place, text in enumerate(item["wrong"].split())
            ]
            options = (Option(key, Role.ACCEPTED), *wrong)
            content = Content(before + GAP + after, options, practises, level)
            yield StarterItem(f"{usage['name']} {number}", usage["topic"], content)


def _words(name: str) -> Words:
    """The name is "depend on weather", "depend on _" or "_ at night"."""
    return Words(*(word.strip("_") for word in name.split()))
