"""Read the optional bank "Grimm's Law": words with blanks, and explained mistakes in them."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from itembank.content import GAP
from itembank.starter_files import MARKED_KEY

type _Lists = dict[str, list[str]]


@dataclass(frozen=True)
class GrimmMistake:
    typed: tuple[str, ...]  # for every blank, and wrong in one
    explanation: str
    # The labels, by which the benchmark judges captions.
    blank: int
    source: str  # the Proto-Indo-European sound
    reason: str


@dataclass(frozen=True)
class GrimmWord:
    id: str  # stays the same when the word is mended
    prompt: str  # *ph₂tḗr
    text: str  # *___a___ēr
    gloss: str  # father
    keys: tuple[tuple[str, ...], ...]  # each blank's accepted spellings, the usual one first
    mistakes: tuple[GrimmMistake, ...]
    explanation: str  # of its keys


@dataclass(frozen=True)
class GrimmBank:
    title: str
    words: tuple[GrimmWord, ...]


def read_grimm(folder: Path) -> GrimmBank:
    tables = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))
    words = tuple(_word(each, tables["spellings"], tables["laws"]) for each in tables["word"])
    return GrimmBank(tables["title"], words)


def _word(word: dict[str, Any], spellings: _Lists, laws: _Lists) -> GrimmWord:
    letters = MARKED_KEY.findall(word["germanic"])
    return GrimmWord(
        word["id"],
        word["pie"],
        MARKED_KEY.sub(GAP, word["germanic"]),
        word["gloss"],
        tuple((key, *spellings.get(key, ())) for key in letters),
        tuple(_mistake(each, letters) for each in word["mistakes"]),
        _explanation([each["change"] for each in word["mistakes"]], laws),
    )


def _explanation(changes: list[str], laws: _Lists) -> str:
    """Each law once, with the changes that it makes in this word."""
    law_of = {change: law for law, made in laws.items() for change in made}
    by_law = defaultdict[str, list[str]](list)
    for change in dict.fromkeys(changes):
        by_law[law_of[change]].append(change)
    return " ".join(f"{', '.join(made)}: {law}" for law, made in by_law.items())


def _mistake(mistake: dict[str, Any], letters: list[str]) -> GrimmMistake:
    blank = mistake["blank"] - 1
    typed = (*letters[:blank], mistake["typed"], *letters[blank + 1 :])
    source = mistake["change"].partition(" > ")[0]
    return GrimmMistake(typed, mistake["explanation"], blank, source, mistake["reason"])
