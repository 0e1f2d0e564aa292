"""Write a small document, and read its paragraphs."""

from io import BytesIO

import docx
from fpdf import FPDF
from PIL import Image

from generation.documents.paragraphs import find_paragraphs
from generation.documents.reading import read_file
from generation.limits import Limits

FIRST = (
    "Zoë waited for the bus outside the café with her brother, and they talked about the film "
    "that they had seen in London the week before, until the rain drove them in."
)
SECOND = "It’s full of “old friends” – and it costs £3."


def paragraphs(name, data, limits=None):
    return [
        each.text for each in find_paragraphs(read_file(name, BytesIO(data), limits or Limits()))
    ]


def as_docx(*texts):
    document, file = docx.Document(), BytesIO()
    for text in texts:
        document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def as_pdf(*texts, password=None):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Helvetica", size=12)
    for text in texts:
        pdf.multi_cell(90, 6, text, new_x="LMARGIN", align="L")
    if not texts:
        pdf.image(Image.new("RGB", (40, 40)))
    if password:
        pdf.set_encryption(password, password)
    return bytes(pdf.output())
