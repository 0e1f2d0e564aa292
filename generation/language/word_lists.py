"""Read a teacher's graded word list."""

import re
from io import BytesIO, StringIO
from typing import IO

from generation.documents.lines import tidy
from generation.documents.reading import read_bounded
from generation.limits import Limits
from itembank.content import Level
from itembank.files.decoding import decode
from itembank.files.tables import TableError, has_columns, text_table, xlsx_table

_COLUMNS = {
    "word": ("word", "headword", "lemma", "words", "vocabulary"),
    "level": ("level", "cefr", "cefrlevel"),
}


def read_word_list(name: str, file: IO[bytes], limits: Limits) -> dict[str, int]:
    """A word listed twice, as a noun and as a verb say, takes its lower level."""
    data, is_header = read_bounded(file, limits), has_columns(*_COLUMNS.values())
    if name.lower().endswith(".xlsx"):
        table = xlsx_table(BytesIO(data), is_header, limits.unpacked_bytes)
    else:
        table = text_table(StringIO(decode(data), newline=None), is_header)
    if table is None:
        raise TableError("A word list needs a header with the columns “word” and “level”.")
    levels: dict[str, int] = {}
    for line, row in table.records(_COLUMNS):
        level = re.match("[ABC][12]", tidy(row["level"]).upper())
        if not level:
            raise TableError(f"Line {line} has the level “{row['level']}”. Use A1 to C2.")
        for word in filter(None, (tidy(form).lower() for form in row["word"].split("/"))):
            levels[word] = min(levels.get(word, Level.C2.value), Level[level[0]].value)
    if not levels:
        raise TableError("The word list has no words.")
    return levels
