"""The one reader of teachers' texts. It refuses, with the cause, what cannot become items."""

from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import PurePath
from typing import IO

from generation.documents.lines import Line, join_lines, split_lines
from generation.documents.markup import html_lines, markdown_lines
from generation.documents.pdf import pdf_pages
from generation.errors import UnusableTextError
from generation.language.english import is_english
from generation.limits import Limits, megabytes, read_bounded
from itembank.files.decoding import decode
from itembank.files.tables import unpacked_size

_TEXT_FORMATS: dict[str, Callable[[str], list[Line]]] = {
    ".txt": split_lines,
    ".md": markdown_lines,
    ".markdown": markdown_lines,
    ".html": html_lines,
    ".htm": html_lines,
}
SUFFIXES = (*_TEXT_FORMATS, ".docx", ".pdf")


def read_pasted(text: str, limits: Limits) -> list[Line]:
    _check_size(len(text.encode(errors="replace")), limits)
    return _checked(split_lines(text), limits)


def read_file(name: str, file: IO[bytes], limits: Limits, encoding: str = "") -> list[Line]:
    suffix = PurePath(name).suffix.lower() or ".txt"
    if suffix not in SUFFIXES:
        raise UnusableTextError(
            f"A {suffix} file cannot be read. Save the text as txt, md, html, docx or pdf."
        )
    data = read_bounded(file, limits)
    if suffix == ".pdf":
        return _checked(_gather(pdf_pages(data, limits), limits), limits, may_be_scanned=True)
    if suffix == ".docx":
        return _checked(_gather(_docx_paragraphs(data, limits), limits), limits, True)
    text = decode(data, encoding)
    if _TEXT_FORMATS[suffix] is not html_lines:  # a saved web page is mostly not text
        _check_size(len(text), limits)
    return _checked(_TEXT_FORMATS[suffix](text), limits, may_be_scanned="<img" in text)


def _docx_paragraphs(data: bytes, limits: Limits) -> Iterator[str]:
    import docx

    try:
        if unpacked_size(BytesIO(data)) > limits.unpacked_bytes:
            raise UnusableTextError(
                f"The file is too large: it unpacks to over {megabytes(limits.unpacked_bytes)}."
            )
        paragraphs = docx.Document(BytesIO(data)).element.body.xpath(".//w:p")
    except UnusableTextError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx share no base class
        raise UnusableTextError(
            "The file is damaged, protected by a password, or not a Word document."
        ) from error
    for paragraph in paragraphs:
        # Runs inside links, fields and tracked insertions count; moved or deleted ones do not.
        runs = paragraph.xpath(
            "w:r | *[not(self::w:moveFrom or self::w:del)]/w:r | w:sdt/w:sdtContent/w:r"
        )
        yield "".join(run.text for run in runs)


def _gather(pieces: Iterable[str], limits: Limits) -> list[Line]:
    """Stop at the limit, so that a thousand-page book is refused without being read whole."""
    lines: list[Line] = []
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > limits.text_bytes:
            break
        lines += split_lines(piece, len(lines) + 1)
    _check_size(size, limits)
    return lines


def _checked(lines: list[Line], limits: Limits, may_be_scanned: bool = False) -> list[Line]:
    text = join_lines(lines)
    _check_size(len(text.encode()), limits)
    if not any(character.isalpha() for character in text):
        raise UnusableTextError(
            "The file has no text: it is empty or holds only images. "
            "If it is a scan, run text recognition (OCR) on it first."
            if may_be_scanned
            else "The text is empty: it has no words."
        )
    if not is_english(text):
        raise UnusableTextError("The text is not in English.")
    return lines


def _check_size(size: int, limits: Limits) -> None:
    if size > limits.text_bytes:
        raise UnusableTextError(
            f"The text is too long: the limit is {megabytes(limits.text_bytes)}. "
            "Split it into parts."
        )
