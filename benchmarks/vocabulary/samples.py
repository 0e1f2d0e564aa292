"""Gaps from CLOTH and SWORDS, each in its own sentence."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from generation.language.masked_lm import Slot
from generation.language.sentence import Parser
from generation.vocabulary.gaps import WordGap
from generation.vocabulary.lexicon import GRAMMAR
from itembank.content import GAP
from training.labelled import vocabulary_gaps


class Cloze(NamedTuple):
    gap: WordGap
    options: list[str]  # the teacher's wrong ones


class Rated(NamedTuple):
    gap: WordGap | None  # None where `generate --marked` would say that it is no gap
    fits: dict[str, bool]  # by lemma: at least half of its raters would use it there


def cloth(data: Path, parser: Parser, count: int) -> list[Cloze]:
    """A seeded sample of the gaps whose key is a noun, a verb, an adjective or an adverb."""
    lines = (data / "cloze/cloth_high_valid.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["single_word"]]
    rows = Random(0).sample([row for row in rows if row["sentence"].count(GAP) == 1], 2 * count)
    parts = (row["sentence"].partition(GAP) for row in rows)
    slots = [Slot(a, row["key"], b) for row, (a, _, b) in zip(rows, parts, strict=True)]
    return [
        Cloze(gap, [word.lower() for word in row["distractors"]])
        for gap, row in zip(vocabulary_gaps(slots, parser), rows, strict=True)
        if gap and gap.key not in GRAMMAR
    ][:count]


def swords(data: Path, parser: Parser) -> Iterator[Rated]:
    with gzip.open(data / "cloze/swords-v1.1_dev.json.gz") as file:
        tables = json.load(file)
    fits: dict[str, dict[str, bool]] = defaultdict(dict)
    for id_, each in tables["substitutes"].items():
        votes = tables["substitute_labels"][id_]
        fits[each["target_id"]][each["substitute"].lower()] = 2 * votes.count("TRUE") >= len(votes)
    slots = []
    for each in tables["targets"].values():
        text, start = tables["contexts"][each["context_id"]]["context"], each["offset"]
        before, after = text[:start].lstrip(), text[start + len(each["target"]) :].rstrip()
        slots.append(Slot(re.sub(r"\s+", " ", before), each["target"], re.sub(r"\s+", " ", after)))
    return map(
        Rated, vocabulary_gaps(slots, parser), (fits[id_] for id_ in tables["targets"]), strict=True
    )
