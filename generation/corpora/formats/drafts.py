"""Successive drafts of essays: as files, in a table, or as editors' XML."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from os.path import commonpath
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from xml.etree.ElementTree import ParseError

from defusedxml import ElementTree

from generation.corpora.alignment import revisions
from generation.corpora.formats.errors import LANGUAGE_COLUMN
from generation.corpora.formats.folders import Files, files_in
from generation.corpora.records import Malformed, Record, or_checked
from generation.documents.lines import join_lines, split_lines
from generation.documents.reading import SUFFIXES, read_file
from generation.limits import Limits
from itembank.files.tables import Table, has_columns
from itembank.languages import language_code
from jobs.errors import ReadableError

_LABEL = re.compile(
    r"(?<![a-z])(?:(?:draft|version|revision|rev|v)[ _.-]?(\d+)|final(?:[ _]?draft|(?![a-z])))"
)
_LAST_NUMBER = re.compile(r"(\d+)(?=\D*$)")
_FINAL = 1_000_000
_IGNORED = (".", "__macosx", "~$", "licen", "readme")
_ALONE = "no other draft of this essay was found"
_COLUMNS = {
    "writer": ["student", "studentid", "author", "writer", "learner"],
    "essay": ["essay", "essayid", "document", "assignment"],
    "id": ["id"],  # may be the row's, so it is the last resort
    "draft": ["draft", "version", "draftnumber", "revision"],
    "text": ["text", "content", "body"],
    "language": LANGUAGE_COLUMN,
}
_has_a_row_per_draft = has_columns(
    _COLUMNS["writer"] + _COLUMNS["essay"] + _COLUMNS["id"], _COLUMNS["draft"], _COLUMNS["text"]
)


def is_drafts_header(header: list[str]) -> bool:
    return _has_a_row_per_draft(header) or len(_draft_columns(header)) >= 2


def read_draft_folder(path: Path, language: str, limits: Limits) -> Iterator[Record]:
    with files_in(path, limits) as files:
        yield from _draft_files(files, language, limits)


def _draft_files(files: Files, language: str, limits: Limits) -> Iterator[Record]:
    """Files are drafts of one essay when their paths differ only in the draft's number."""
    paths = {name: PurePosixPath(name.lower().lstrip("/")) for name in sorted(files)}
    paths = {
        n: p for n, p in paths.items() if not any(part.startswith(_IGNORED) for part in p.parts)
    }
    folders = [str(path.parent) for path in paths.values()]
    shared = len(PurePosixPath(commonpath(folders or ["."])).parts)
    essays: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for name, path in paths.items():
        found = _essay_and_draft("/".join(path.parts[shared:]).removesuffix(path.suffix))
        if path.suffix == ".xml":
            yield from _edited_xml(name, files[name](), language)
        elif path.suffix not in SUFFIXES or not found:
            yield Malformed(1, "it is not a document with a draft number in its name", name)
        elif (first := essays[found[0]].setdefault(found[1], name)) != name:
            yield Malformed(1, f"it is the same draft as {first}", name)
    for names in essays.values():
        texts = []
        for _, name in sorted(names.items()):
            try:
                if len(names) == 1:
                    raise ReadableError(_ALONE)
                texts.append(join_lines(read_file(name, BytesIO(files[name]()), limits)))
            except ReadableError as error:
                yield Malformed(1, str(error), name)
        yield from _revised(texts, language)


def read_draft_table(table: Table, language: str) -> Iterator[Record]:
    """A row per essay with columns draft 1, draft 2…, or a row per draft in any order."""
    side_by_side = _draft_columns(table.header)
    essays: defaultdict[tuple[str, str], dict[int, tuple[int, str]]] = defaultdict(dict)
    for line, row in table.records(_COLUMNS | {name: [name] for name in side_by_side}):
        try:
            code = language_code(row["language"] or language)
        except ValueError as error:
            yield Malformed(line, str(error))
            continue
        if len(side_by_side) >= 2:
            yield from _revised([row[name] for name in side_by_side if row[name]], code)
            continue
        essay = normalize("NFKC", f"{row['writer']}\t{row['essay']}".strip() or row["id"])
        number = _LABEL.search(draft := row["draft"].lower()) or _LAST_NUMBER.search(draft)
        if not (essay and number and row["text"]):
            yield Malformed(line, "it lacks the essay, the draft's number or the text")
        elif essays[code, essay].setdefault(_number(number), (line, row["text"]))[0] != line:
            yield Malformed(line, "an earlier row has the same essay and draft")
    for (code, _), drafts in sorted(essays.items()):
        if len(drafts) == 1:
            yield from (Malformed(line, _ALONE) for line, _ in drafts.values())
        yield from _revised([text for _, (_, text) in sorted(drafts.items())], code)


def _essay_and_draft(path: str) -> tuple[str, int] | None:
    """The label nearest the end counts, as in "draft2/ana", and else the last number."""
    labels = list(_LABEL.finditer(path)) or list(_LAST_NUMBER.finditer(path))
    if not labels:
        return None
    label = labels[-1]
    parts = f"{path[: label.start()]} {path[label.end() :]}".split("/")
    essay = " ".join(part for part in parts if not _LABEL.fullmatch(part))
    return " ".join(re.findall(r"[^\W_]+", essay)), _number(label)


def _number(label: re.Match[str]) -> int:
    return int(label[1][:20]) if label[1] else _FINAL


def _draft_columns(header: Sequence[str]) -> list[str]:
    return [label[0] for label in sorted(filter(None, map(_LABEL.fullmatch, header)), key=_number)]


def _edited_xml(name: str, data: bytes, language: str) -> Iterator[Record]:
    """TETRA's form: runs of <text>, and <edit crr="new">old</edit>."""
    try:
        parts = [
            part for part in ElementTree.fromstring(data).iter() if part.tag in {"text", "edit"}
        ]
    except ParseError, LookupError, ValueError:  # the last two: its encoding, or its entities
        yield Malformed(1, "it is not well-formed XML", name)
        return
    before = " ".join(part.text or "" for part in parts)
    after = " ".join(part.get("crr", part.text or "") for part in parts)
    yield from _revised([before, after], language)


def _revised(texts: Iterable[str], language: str) -> Iterator[Record]:
    for draft, next_draft in pairwise(join_lines(split_lines(text)) for text in texts):
        yield from or_checked(revisions(draft, next_draft, language))
