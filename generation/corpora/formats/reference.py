"""Well-formed English: plain text, and CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from generation.corpora.formats.files import UNDECODABLE, blocks, read_lines
from generation.corpora.records import Malformed, Parsed, Record, Text
from generation.documents.lines import Line, tidy
from generation.documents.paragraphs import find_paragraphs
from generation.language.sentence import Sentence
from generation.language.universal import from_universal
from generation.limits import Limits

_TATOEBA_PREFIX = re.compile(r"^\d+\teng\t")
_LINES_AT_ONCE = 5_000
_OTHER_ENCODING = "it is not in the encoding of the rest of the file"


def is_tatoeba_export(path: Path) -> bool:
    return bool(_TATOEBA_PREFIX.match(next(read_lines(path, Limits()), "")))


def read_text(lines: Iterable[str]) -> Iterator[Record]:
    """A sentence or a paragraph to a line, or hard-wrapped. Tatoeba's export is read too."""
    for batch in batched(enumerate(lines, 1), _LINES_AT_ONCE):
        yield from (
            Malformed(number, _OTHER_ENCODING) for number, line in batch if UNDECODABLE in line
        )
        readable = [
            Line(number, "" if UNDECODABLE in line else tidy(_TATOEBA_PREFIX.sub("", line)))
            for number, line in batch
        ]
        yield from (Text(paragraph.text) for paragraph in find_paragraphs(readable))


def read_conllu(lines: Iterable[str]) -> Iterator[Record]:
    for number, block in blocks(lines):
        if all(line.startswith("#") for line in block):
            continue
        text = "\n".join(block)
        try:
            if UNDECODABLE in text:
                raise ValueError(_OTHER_ENCODING)
            parse_conllu(text)
        except ValueError as error:
            yield Malformed(number, str(error))
        else:
            yield Parsed(text)


def parse_conllu(block: str) -> Sentence:
    try:
        tree = conllu.parse_token_and_metadata(block)
    except ParseException as error:
        raise ValueError("it is not CoNLL-U's ten columns") from error
    words = [word for word in tree if isinstance(word["id"], int)]  # not "don't" beside "do n't"
    text = tree.metadata.get("text") or " ".join(word["form"] for word in words)
    return from_universal(words, text)
