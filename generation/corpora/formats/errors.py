"""Learners' errors: M2, BEA JSON, token files marked c or i, and tables of corrections."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from generation.corpora.alignment import align_sentences, replacements, sentence_around
from generation.corpora.formats.files import blocks
from generation.corpora.records import ERROR, Malformed, Record, Slip, or_checked
from generation.documents.lines import tidy
from generation.prepositions.phrases import PREPOSITIONS
from itembank.files.tables import Table, has_columns
from itembank.languages import language_code

type Edit = tuple[int, int, str]  # the span in characters, and what replaces it

_LONGEST_BLOCK = 2_000  # characters
_M2_EDIT = re.compile(r"A (-?\d+) (-?\d+)\|\|\|(?>(.*?)\|\|\|)(?>(.*?)\|\|\|).*\|\|\|(\d+)")

LANGUAGE_COLUMN = ["l1", "firstlanguage", "nativelanguage", "language"]
_SIDES = {
    "wrong": ("wrong", "incorrect", "original", "source", "error", "erroneous", "learner"),
    "corrected": ("corrected", "correct", "correction", "target", "right"),
}
_COLUMNS = {
    side: [name + noun for name in names for noun in ("", "sentence", "text")]
    for side, names in _SIDES.items()
} | {"language": LANGUAGE_COLUMN}
is_corrections_header = has_columns(_COLUMNS["wrong"], _COLUMNS["corrected"])


def read_m2(lines: Iterable[str], language: str) -> Iterator[Record]:
    for number, block in blocks(lines):
        try:
            text, edits = _m2_sentence(block)
            yield from _slips(text, edits, language)
        except ValueError as error:
            yield Malformed(number, str(error))


def read_bea(lines: Iterable[str], language: str) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            essay = json.loads(line)
            first_annotator = essay["edits"][0][1] if essay["edits"] else []
            edits = [
                (start, end, new) for start, end, new, *_ in first_annotator if new is not None
            ]
            text = essay["text"].replace("\xa0", " ")  # edits go by offset, so no more than this
            yield from _slips(text, edits, language_code(essay.get("l1") or language))
        except json.JSONDecodeError, RecursionError:
            yield Malformed(number, "it is not JSON")
        except AttributeError, LookupError, TypeError:
            yield Malformed(number, "it lacks a valid “text” or “edits”")
        except ValueError as error:
            yield Malformed(number, str(error))


def read_marked_tokens(lines: Iterable[str], language: str) -> Iterator[Record]:
    for number, block in blocks(lines):
        rows = [line.split() for line in block]
        if bad := [
            n for n, row in enumerate(rows) if len(row) < 2 or row[-1] not in ("c", "i", "NA")
        ]:
            yield Malformed(number + bad[0], "it is not a token followed by c or i")
            continue
        text = " ".join(row[0] for row in rows)
        marks = ["c", *(row[-1] for row in rows), "c"]
        found = []
        offset = 0
        for index, row in enumerate(rows):
            # In a longer run of wrong tokens, the preposition itself may be blameless.
            is_alone = marks[index] != "i" or marks[index + 2] != "i"
            if row[-1] == "i" and is_alone and row[0].lower() in PREPOSITIONS:
                # With no blank lines, a block is a whole corpus, which no slip should carry.
                is_long = len(text) > _LONGEST_BLOCK
                place = sentence_around(text, offset) if is_long else (text, offset)
                found.append(Slip(ERROR, language, *place))
            offset += len(row[0]) + 1
        yield from or_checked(found)


def read_corrections(table: Table, language: str) -> Iterator[Record]:
    for number, row in table.records(_COLUMNS):
        try:
            if not row["wrong"] or not row["corrected"]:
                raise ValueError("it lacks the wrong sentence or the corrected one")
            code = language_code(row["language"] or language)
        except ValueError as error:
            yield Malformed(number, str(error))
            continue
        whole = (tidy(row["wrong"]), tidy(row["corrected"]))
        pairs = align_sentences(*whole) if whole[0].count(" ") > 60 else [whole]  # an essay
        yield from or_checked(s for pair in pairs for s in replacements(*pair, ERROR, code))


def _m2_sentence(block: list[str]) -> tuple[str, list[Edit]]:
    """With several annotators, only the first counts, or one slip would count several times."""
    if not block[0].startswith("S"):
        raise ValueError("a sentence must start with “S ”")
    tokens = block[0][2:].split()
    starts = [0]
    for token in tokens:
        starts.append(starts[-1] + len(token) + 1)
    by_annotator: dict[str, list[Edit]] = {}
    for line in block[1:]:
        match = _M2_EDIT.fullmatch(line)
        if not match or not -1 <= int(match[1]) <= int(match[2]) <= len(tokens):
            raise ValueError("an edit is not “A start end|||type|||correction|||…”")
        edits = by_annotator.setdefault(match[5], [])
        if match[3] not in {"noop", "UNK", "Um"} and int(match[1]) >= 0:
            new = "" if match[4] in {"", "-NONE-"} else match[4].split("||")[0] + " "
            edits.append((starts[int(match[1])], starts[int(match[2])], new))
    return "".join(token + " " for token in tokens), next(iter(by_annotator.values()), [])


def _slips(text: str, edits: Sequence[Edit], language: str) -> Sequence[Record]:
    """Apply every edit, and note those that put one preposition in place of another."""
    corrected, done, places = "", 0, []
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if not 0 <= start <= end <= len(text):
            raise ValueError("an edit lies outside the text")
        if start < done:  # nested in the last one
            continue
        corrected += text[done:start]
        words = {text[start:end].strip().lower(), new.strip().lower()}
        if len(words & PREPOSITIONS) == 2 and text[start].isalpha() and new[0].isalpha():
            places.append((start, len(corrected)))
        corrected += new
        done = end
    corrected += text[done:]
    slips = [
        Slip(ERROR, language, *sentence_around(text, old), *sentence_around(corrected, new_place))
        for old, new_place in places
    ]
    return or_checked(slips)
