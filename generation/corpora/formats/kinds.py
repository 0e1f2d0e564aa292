"""Recognise a corpus file's format, and refuse one that is not of the kind that was asked for."""

import re
import zlib
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from generation.corpora.formats import drafts, errors, reference
from generation.corpora.formats.files import read_lines, suffix_of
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

_Reader = Callable[[], Iterator[Record]]


def read_corpus(path: Path, kind: CorpusKind, language: str, limits: Limits) -> Iterator[Record]:
    name, its_kind, read = _recognise(path, language, limits)
    if its_kind != kind:
        raise CorpusError(
            f"It looks like {name}"
            + (f", which can be added as {its_kind}" if its_kind else "")
            + f". A corpus of the kind “{kind}” is {_EXPECTED[kind]}."
        )
    return read()


def _recognise(path: Path, language: str, limits: Limits) -> tuple[str, CorpusKind | None, _Reader]:
    if path.is_dir() or suffix_of(path) == ".zip":
        read = partial(_read_drafts, path, language, limits)
        return "a folder of files", CorpusKind.DRAFTS, read
    for name, kind, is_header, read_table in (
        ("corrections", CorpusKind.ERRORS, errors.is_corrections_header, errors.read_corrections),
        ("drafts", CorpusKind.DRAFTS, drafts.is_drafts_header, drafts.read_draft_table),
    ):
        if table := _table(path, is_header):
            return f"a table of {name}", kind, partial(read_table, table, language)
    if suffix_of(path) in {".xlsx", ".csv"}:
        return "a table with other columns", None, partial(iter, ())

    lines = read_lines(path)
    top = [line.strip() for line in islice(read_lines(path), 200) if line.strip()]

    def most_match(pattern: str) -> bool:
        return 2 * sum(bool(re.match(pattern, line)) for line in top) > len(top)

    if most_match(r"#|\d+(?:\t[^\t]+){9}") and any(line.count("\t") == 9 for line in top):
        return "CoNLL-U", CorpusKind.REFERENCE, partial(reference.read_conllu, lines)
    if most_match(r"S |A -?\d+ -?\d+\|\|\|"):
        return "M2", CorpusKind.ERRORS, partial(errors.read_m2, lines, language)
    if most_match(r'\{\s*"'):
        return "BEA JSON", CorpusKind.ERRORS, partial(errors.read_bea, lines, language)
    if most_match(r"\S+\s+(?:c|i|NA)$"):
        return (
            "marked tokens",
            CorpusKind.ERRORS,
            partial(errors.read_marked_tokens, lines, language),
        )
    if suffix_of(path) in {".json", ".jsonl", ".xml", ".html", ".pdf", ".rtf"}:
        return f"a {suffix_of(path)} file of another form", None, partial(iter, ())
    if most_match(r"(?!\d+\teng\t)[^\t]+\t"):
        return "a table with other columns", None, partial(iter, ())
    if not is_english(" ".join(line[:1000] for line in top)):
        return "something other than English text", None, partial(iter, ())
    return "plain text", CorpusKind.REFERENCE, partial(reference.read_text, lines)


def _table(path: Path, is_header: IsHeader) -> Table | None:
    if suffix_of(path) == ".xlsx":
        return xlsx_table(path, is_header)
    return text_table(read_lines(path), is_header)


def _read_drafts(path: Path, language: str, limits: Limits) -> Iterator[Record]:
    most = limits.file_bytes + 1  # of each file: enough for its reader to refuse it
    if path.is_dir():
        files = {
            file.relative_to(path).as_posix(): partial(_first_bytes, partial(file.open, "rb"), most)
            for file in path.rglob("*")
            if file.is_file()
        }
        yield from drafts.read_draft_files(files, language, limits)
        return
    try:
        with ZipFile(path) as archive:
            files = {
                part.filename: partial(_first_bytes, partial(archive.open, part), most)
                for part in archive.filelist
                if not part.is_dir()
            }
            yield from drafts.read_draft_files(files, language, limits)
    except (BadZipFile, RuntimeError, zlib.error) as error:
        raise CorpusError("The zip file is damaged, or protected by a password.") from error


def _first_bytes(open_file: Callable[[], IO[Any]], most: int) -> bytes:
    with open_file() as file:
        return bytes(file.read(most))
