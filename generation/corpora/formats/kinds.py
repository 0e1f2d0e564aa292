"""Recognise a corpus file's format, and refuse one that is not of the kind that was asked for."""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from generation.corpora.formats import drafts, errors, reference
from generation.corpora.formats.files import most_unpacked, read_lines, suffix_of
from generation.corpora.records import Record
from generation.errors import CorpusError
from generation.language.english import is_english
from generation.limits import Limits
from itembank.files.tables import IsHeader, Table, text_table, xlsx_table


class CorpusKind(StrEnum):
    REFERENCE = "reference"
    ERRORS = "errors"
    DRAFTS = "drafts"


_EXPECTED = {
    CorpusKind.REFERENCE: "plain text or CoNLL-U",
    CorpusKind.ERRORS: "M2, BEA JSON, tokens marked c or i, or a table with the columns "
    "“wrong” and “corrected”",
    CorpusKind.DRAFTS: "a folder or zip of numbered drafts, or a table with the columns "
    "“essay”, “draft” and “text”",
}
_OTHER_TABLE = "a table with other columns"


class _Readable(NamedTuple):
    name: str
    kind: CorpusKind
    records: Iterator[Record]  # none is read until it is asked for


def read_corpus(path: Path, kind: CorpusKind, language: str, limits: Limits) -> Iterator[Record]:
    found = _recognise(path, language, limits)
    if isinstance(found, _Readable):
        if found.kind == kind:
            return found.records
        found = f"{found.name}, which can be added as {found.kind}"
    raise CorpusError(f"It looks like {found}. A corpus of the kind “{kind}” is {_EXPECTED[kind]}.")


def _recognise(path: Path, language: str, limits: Limits) -> _Readable | str:
    """A file that no reader takes is only described."""
    if path.is_dir() or suffix_of(path) == ".zip":
        records = drafts.read_draft_folder(path, language, limits)
        return _Readable("a folder of files", CorpusKind.DRAFTS, records)
    if table := _table(path, errors.is_corrections_header, limits):
        records = errors.read_corrections(table, language)
        return _Readable("a table of corrections", CorpusKind.ERRORS, records)
    if table := _table(path, drafts.is_drafts_header, limits):
        records = drafts.read_draft_table(table, language)
        return _Readable("a table of drafts", CorpusKind.DRAFTS, records)
    if suffix_of(path) in {".xlsx", ".csv"}:
        return _OTHER_TABLE
    return _by_first_lines(path, language, limits)


def _by_first_lines(path: Path, language: str, limits: Limits) -> _Readable | str:
    lines = read_lines(path, limits)
    top = [line.strip() for line in islice(read_lines(path, limits), 200) if line.strip()]

    def most_match(pattern: str) -> bool:
        return 2 * sum(bool(re.match(pattern, line)) for line in top) > len(top)

    if most_match(r"#|\d+(?:\t[^\t]+){9}") and any(line.count("\t") == 9 for line in top):
        return _Readable("CoNLL-U", CorpusKind.REFERENCE, reference.read_conllu(lines))
    for name, pattern, read in (
        ("M2", r"S |A -?\d+ -?\d+\|\|\|", errors.read_m2),
        ("BEA JSON", r'\{\s*"', errors.read_bea),
        ("marked tokens", r"\S+\s+(?:c|i|NA)$", errors.read_marked_tokens),
    ):
        if most_match(pattern):
            return _Readable(name, CorpusKind.ERRORS, read(lines, language))
    if suffix_of(path) in {".json", ".jsonl", ".xml", ".html", ".pdf", ".rtf"}:
        return f"a {suffix_of(path)} file of another form"
    if most_match(r"(?!\d+\teng\t)[^\t]+\t"):
        return _OTHER_TABLE
    if not is_english(" ".join(line[:1000] for line in top)):
        return "something other than English text"
    return _Readable("plain text", CorpusKind.REFERENCE, reference.read_text(lines))


def _table(path: Path, is_header: IsHeader, limits: Limits) -> Table | None:
    if suffix_of(path) == ".xlsx":
        return xlsx_table(path, is_header, most_unpacked(path, limits))
    return text_table(read_lines(path, limits), is_header)
