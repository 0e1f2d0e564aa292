"""Read a researcher's table of seed questions and their answers."""

from typing import IO

from generation.documents.lines import tidy
from generation.limits import Limits, read_bounded
from generation.reading.classes.clusters import CLASSES
from generation.reading.patterns.seeds import Pair
from itembank.files.tables import TableError, has_columns, read_table

_COLUMNS = {
    "question": ("question", "questions"),
    "answer": ("answer", "answers", "key"),
    "class": ("class", "category"),
}


def read_pairs(file: IO[bytes], limits: Limits) -> list[Pair]:
    is_header = has_columns(_COLUMNS["question"], _COLUMNS["answer"])
    table = read_table(read_bounded(file, limits), is_header, limits.unpacked_bytes)
    if table is None:
        raise TableError("The seeds need a header with the columns “question” and “answer”.")
    pairs: dict[str, Pair] = {}  # a seed given twice must not validate itself
    for line, row in table.records(_COLUMNS, strict=True):
        pair = Pair(line, tidy(row["question"]), tidy(row["answer"]), row["class"])
        if not all(any(map(str.isalnum, text)) for text in (pair.question, pair.answer)):
            raise TableError(f"Line {line} needs both a question and an answer.")
        if pair.question_class not in (*CLASSES, ""):
            raise TableError(
                f"Line {line} has the class “{pair.question_class}”. "
                "Use one of Li and Roth's, such as HUM:ind, or leave it empty."
            )
        pairs.setdefault(pair.question.lower(), pair)
    if not pairs:
        raise TableError("The table has no seeds.")
    return list(pairs.values())
