"""Read a teacher's lists of words, graded or plain."""

import re
from typing import IO

from generation.documents.lines import tidy
from generation.limits import Limits, read_bounded
from itembank.content import Level
from itembank.files.characters import with_plain_apostrophes
from itembank.files.decoding import decode
from itembank.files.tables import ZIP, TableError, as_header, has_columns, read_rows, read_table

_COLUMNS = {
    "word": ("word", "headword", "lemma", "words", "vocabulary"),
    "level": ("level", "cefr", "cefrlevel"),
}
_GLOSS = re.compile(r"\s[-–—]\s|[:=\t]|\s(?:n|v|adj|adv|prep)\b")
_NOTE = re.compile(r"\([^()]*\)")  # borrow (v.)
_NUMBER = re.compile(r"^[\W\d]+")
_LEAD_INS = ("a", "an", "the", "to")


def read_word_list(name: str, file: IO[bytes], limits: Limits) -> dict[str, int]:
    """A word listed twice, as a noun and as a verb say, takes its lower level."""
    is_header = has_columns(*_COLUMNS.values())
    table = read_table(read_bounded(file, limits), is_header, limits.unpacked_bytes)
    if table is None:
        raise TableError(f"{name} needs a header with the columns “word” and “level”.")
    levels: dict[str, int] = {}
    for line, row in table.records(_COLUMNS):
        level = re.match("[ABC][12]", tidy(row["level"]).upper())
        if not level:
            raise TableError(f"Line {line} has the level “{row['level']}”. Use A1 to C2.")
        forms = _NOTE.sub("", with_plain_apostrophes(row["word"])).split("/")
        for word in filter(None, (tidy(form).lower() for form in forms)):
            levels[word] = min(levels.get(word, Level.C2.value), Level[level[0]].value)
    if not levels:
        raise TableError(f"{name} has no words.")
    return levels


def read_words(name: str, file: IO[bytes], limits: Limits) -> list[str]:
    """A table's column of words, or a plain list."""
    data, column = read_bounded(file, limits), {"word": _COLUMNS["word"]}
    table = read_table(data, _has_words_and_more, limits.unpacked_bytes)
    entries = [row["word"] for _, row in table.records(column)] if table else []
    if not entries:  # "borrow, word, lend" only looks like a header
        entries = _below_heading(_plain_lines(data, limits))
    if words := split_words("\n".join(entries)):
        return words
    raise TableError(f"{name} has no words.")


def split_words(text: str) -> list[str]:
    """As teachers write them: "1. to borrow (v.) – prestar" is "borrow".

    "Give up" stays one entry, unless the whole list is a row of words with only spaces between.
    """
    entries = []
    for line in with_plain_apostrophes(text).lower().splitlines():
        line = _GLOSS.split(_NUMBER.sub("", _NOTE.sub("", line)))[0]
        for entry in re.split("[,;/，、]", tidy(line)):
            if found := re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", entry):
                entries.append(found[1:] if found[1:] and found[0] in _LEAD_INS else found)
    words = entries[0] if len(entries) == 1 and entries[0][2:] else map(" ".join, entries)
    return list(dict.fromkeys(words))


def _has_words_and_more(header: list[str]) -> bool:
    return has_columns(_COLUMNS["word"])(header) and sum(map(bool, header)) > 1


def _plain_lines(data: bytes, limits: Limits) -> list[str]:
    if not data.startswith(ZIP):
        return decode(data).splitlines()
    rows = read_rows(data, limits.unpacked_bytes)
    return ["\t".join(filter(None, cells)) for _, cells in rows]


def _below_heading(lines: list[str]) -> list[str]:
    """A title may stand above the heading. Further down, "word" is one of the words."""
    filled = [line for line in lines if as_header(line)]
    headings = (n for n, line in enumerate(filled[:3], 1) if as_header(line) in _COLUMNS["word"])
    return filled[max(headings, default=0) :]
