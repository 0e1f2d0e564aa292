"""A teacher's text into drafts."""

from functools import partial
from pathlib import Path

import docx
from fpdf import FPDF

from benchmarks.features.declaring import Amount, Feature, MakeFile, command
from benchmarks.features.site import Site
from itembank.content import GENERATED_KINDS, Kind

_WORDS = Amount(300, "words")


def _txt(site: Site, words: int) -> Path:
    return site.file("text.txt", site.inputs.text(words))


def _docx(site: Site, words: int) -> Path:
    document, path = docx.Document(), site.file("text.docx", b"")
    for paragraph in site.inputs.text(words).splitlines():
        document.add_paragraph(paragraph)
    document.save(str(path))
    return path


def _pdf(site: Site, words: int) -> Path:
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Helvetica", size=12)
    for paragraph in site.inputs.text(words).splitlines():
        in_the_font = paragraph.encode("latin-1", "ignore").decode("latin-1")
        pdf.multi_cell(0, 6, in_the_font + "\n\n", new_x="LMARGIN", align="L")
    return site.file("text.pdf", bytes(pdf.output()))


def _upload(make: MakeFile, site: Site, words: int) -> None:
    """Until its words are shown. From there on it is drafted as any text is."""
    teacher = site.teacher(site.new_class())
    with make(site, words).open("rb") as file, site.timed():
        shown = teacher.fetch(teacher.fetch("texts/new/", {"file": file, "practise": "tapped"}))
    assert 'name="word"' in shown


def _draft(kind: Kind, site: Site, words: int) -> None:
    """Until the last draft is listed. The first text of a kind waits for its models to load."""
    teacher, form = site.teacher(site.new_class()), {"text": site.inputs.text(words)}
    with site.timed():
        text = teacher.fetch("texts/new/", form | {"practise": kind})
        teacher.poll(text + "progress/")
        teacher.fetch(text)


_generate = partial(command, "generate", _txt, "--kind")

FEATURES = [
    *(Feature(f"{kind}_page", _WORDS, partial(_draft, kind)) for kind in GENERATED_KINDS),
    Feature("docx_upload_page", _WORDS, partial(_upload, _docx)),
    Feature("pdf_upload_page", _WORDS, partial(_upload, _pdf)),
    Feature("preposition_command", _WORDS, _generate(Kind.PREPOSITION)),
    Feature("vocabulary_command", _WORDS, _generate(Kind.VOCABULARY), by_name_at=(10,)),
    Feature("reading_command", _WORDS, _generate(Kind.READING)),
]
