"""A document is a list of numbered lines. An empty line ends a block."""

import re
import unicodedata
from typing import NamedTuple

from itembank.files.characters import INVISIBLE

BULLET = "• "

_LINE_END = re.compile(r"\r\n|[\r\n]")
_INVISIBLE = re.compile(  # with a terminal's colours, and all that XML cannot hold
    f"\x1b\\[[0-9;]*m|[{INVISIBLE}\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")


class Line(NamedTuple):
    number: int  # where it stands in the source, from 1
    text: str
    runs_on: bool = False  # markup says that it goes on from the line before


def split_lines(text: str, first_number: int = 1) -> list[Line]:
    return [
        Line(number, tidy(line)) for number, line in enumerate(_LINE_END.split(text), first_number)
    ]


def join_lines(lines: list[Line]) -> str:
    return "".join((" " if line.runs_on else "\n") + line.text for line in lines)[1:].rstrip()


def tidy(text: str) -> str:
    """Undo what editors add to the same words: odd spaces, ligatures, decomposed accents."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
