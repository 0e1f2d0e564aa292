"""Successive drafts of essays: as files, in a table, or as editors' XML."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import pairwise
from pathlib import PurePosixPath
from unicodedata import normalize
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from generation.corpora.alignment import revisions
from generation.corpora.formats.errors import LANGUAGE_COLUMN, language_code
from generation.corpora.records import Malformed, Record, or_checked
from generation.documents.lines import join_lines, split_lines
from generation.documents.reading import SUFFIXES, read_file
from generation.limits import Limits
from itembank.files.tables import Table, has_columns
from jobs.errors import ReadableError

Files = Mapping[str, Callable[[], bytes]]  # by path within the corpus

_LABELLED_NUMBER = re.compile(r"(?<![a-z])(?:draft|version|revision|rev|v)[ _.-]?(\d+)")
_LAST_NUMBER = re.compile(r"(\d+)(?=\D*$)")
_COLUMNS = {
    "essay": ("essay", "essayid", "id", "student", "author", "document"),
    "draft": ("draft", "version", "draftnumber", "revision"),
    "text": ("text", "content", "body"),
    "language": LANGUAGE_COLUMN,
}
_has_a_row_per_draft = has_columns(_COLUMNS["essay"], _COLUMNS["draft"], _COLUMNS["text"])


def is_drafts_header(header: list[str]) -> bool:
    return _has_a_row_per_draft(header) or len(_draft_columns(header)) >= 2


def read_draft_files(files: Files, language: str, limits: Limits) -> Iterator[Record]:
    """Files are drafts of one essay when their paths differ only in the draft's number."""
    essays: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for name in sorted(files):
        path = PurePosixPath(name.lower())
        if any(part.startswith((".", "__macosx", "~$", "licen", "readme")) for part in path.parts):
            continue
        stem = str(path.with_suffix(""))
        number = _LABELLED_NUMBER.search(stem) or _LAST_NUMBER.search(stem)
        if path.suffix == ".xml":
            yield from _edited_xml(name, files[name](), language)
        elif path.suffix not in SUFFIXES or not number:
            yield Malformed(1, "it is not a document with a draft number in its name", name)
        else:
            essay = essays[" ".join(re.findall(r"[^\W_]+", number.re.sub(" ", stem)))]
            if (first := essay.setdefault(int(number[1]), name)) != name:
                yield Malformed(1, f"it is the same draft as {first}", name)
    for names in essays.values():
        texts = []
        for _, name in sorted(names.items()):
            try:
                if len(names) == 1:
                    raise ReadableError("No other draft of this essay was found.")
                texts.append(join_lines(read_file(name, BytesIO(files[name]()), limits)))
            except ReadableError as error:
                yield Malformed(1, str(error), name)
        yield from _revised(texts, language)


def read_draft_table(table: Table, language: str) -> Iterator[Record]:
    """A row per essay with columns draft 1, draft 2…, or a row per draft in any order."""
    columns, language_column = _draft_columns(table.header), table.column(LANGUAGE_COLUMN)
    essays: defaultdict[tuple[str, str], dict[int, str]] = defaultdict(dict)
    for line, cells in table.rows:
        try:
            code = language_code(
                (language_column is not None and cells[language_column]) or language
            )
        except ValueError as error:
            yield Malformed(line, str(error))
            continue
        if len(columns) >= 2:
            yield from _revised([cells[column] for column in columns if cells[column]], code)
            continue
        essay, draft, text = (cells[table.column(_COLUMNS[f]) or 0] for f in list(_COLUMNS)[:3])
        essay, number = normalize("NFKC", essay).casefold(), re.search(r"\d+", draft)
        if not (essay and number and text):
            yield Malformed(line, "it lacks the essay, the draft's number or the text")
        elif essays[essay, code].setdefault(int(number[0]), text) != text:
            yield Malformed(line, "an earlier row has the same essay and draft")
    for (_, code), drafts in sorted(essays.items()):
        yield from _revised([text for _, text in sorted(drafts.items())], code)


def _draft_columns(header: Sequence[str]) -> list[int]:
    numbers = {at: _LABELLED_NUMBER.fullmatch(name) for at, name in enumerate(header)}
    return [at for _, at in sorted((int(found[1]), at) for at, found in numbers.items() if found)]


def _edited_xml(name: str, data: bytes, language: str) -> Iterator[Record]:
    """TETRA's form: runs of <text>, and <edit crr="new">old</edit>."""
    try:
        parts = [
            part for part in ElementTree.fromstring(data).iter() if part.tag in {"text", "edit"}
        ]
    except (ParseError, DefusedXmlException):
        yield Malformed(1, "it is not well-formed XML", name)
        return
    before = " ".join(part.text or "" for part in parts)
    after = " ".join(part.get("crr", part.text or "") for part in parts)
    yield from _revised([before, after], language)


def _revised(texts: Iterable[str], language: str) -> Iterator[Record]:
    for draft, next_draft in pairwise(join_lines(split_lines(text)) for text in texts):
        yield from or_checked(revisions(draft, next_draft, language))
