import zipfile
import zlib
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from generation.documents.lines import join_lines, split_lines
from generation.documents.paragraphs import find_paragraphs
from generation.documents.reading import read_file, read_pasted
from generation.limits import Limits
from jobs.errors import ReadableError
from tests.generation.documents import FIRST, SECOND, as_docx, as_pdf, paragraphs
from tests.properties import seeded

TITLE = "The café"


def unwrapped(text):
    return [each.text for each in find_paragraphs(split_lines(text))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_in_any_usual_encoding(encoding, ending):
    data = ending.join([TITLE, "", FIRST, SECOND]).encode(encoding)

    assert paragraphs("a.txt", data) == [TITLE, FIRST, SECOND]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", f"---\ntitle: x\n---\n# {TITLE}\n\n{FIRST.replace('bus', '[*bus*](x)')}\n\n"
         f"```\ncode\n```\n- {SECOND}".encode()),
        ("a.HTML", f"<title>x</title><style>p {{}}</style><nav>Home</nav><h1>{TITLE}</h1><p>"
         f"{FIRST.replace('bus', '<b>b</b>us')}<script>go()</script><p>"
         f"{SECOND.replace('£', '&pound;')}".encode()),
        ("a.docx", as_docx(TITLE, FIRST, "", SECOND)),
    ],
    ids=["md", "html", "docx"],
)  # fmt: skip
def test_each_format_gives_its_prose_alone(name, data):
    assert paragraphs(name, data) == [TITLE, FIRST, SECOND]


def test_a_pdfs_wrapped_lines_are_joined_and_its_heading_is_not():
    assert paragraphs("a.pdf", as_pdf(TITLE, FIRST)) == [TITLE, FIRST]


def test_a_word_file_is_read_with_its_tables_and_as_its_tracked_changes_leave_it():
    document, file = docx.Document(), BytesIO()
    paragraph = document.add_paragraph("They wait ")
    w = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    paragraph._p.append(parse_xml(f"<w:del {w}><w:r><w:delText>to</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {w}><w:r><w:t>for</w:t></w:r></w:ins>"))
    paragraph.add_run(" the bus.")
    document.add_table(1, 1).cell(0, 0).text = "This is in a table."
    document.save(file)

    assert paragraphs("a.docx", file.getvalue()) == [
        "They wait for the bus.",
        "This is in a table.",
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.txt", "Title\n\nThe first one is\nwrapped. The second starts here."),
        ("a.md", "# Title\n\nThe *first* one is\nwrapped. The second starts here."),
        (
            "a.html",
            "<h1>Title</h1>\n\n<p>The <i>first</i> one is\nwrapped. The second starts here.",
        ),
    ],
)
def test_lines_are_counted_in_the_source(name, source):
    _, paragraph = find_paragraphs(read_file(name, BytesIO(source.encode()), Limits()))

    assert paragraph.line_at(0) == 3
    assert paragraph.line_at(paragraph.text.index("The second")) == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("To get\n\nthere, we went to\nLeh.", ["To get there, we went to Leh."]),
        ("A heading\nThe text starts.", ["A heading", "The text starts."]),
        ("1. I wait for you\n2) She is at home", ["I wait for you", "She is at home"]),
        ("She is good at maths\nHe is at home", ["She is good at maths", "He is at home"]),
        ("She is inter-\nested in well-\nknown art.", ["She is interested in well-known art."]),
        ("We spoke to Mr.\nOkoye.", ["We spoke to Mr. Okoye."]),
        ("The ﬁrst  cafe\u0301 is\xa0clo\xadsed.", ["The first café is closed."]),
    ],
)
def test_lines_are_joined_only_where_a_sentence_goes_on(text, expected):
    assert unwrapped(text) == expected


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", "<![ if]><p>We visited\n<a>London</a> in May.<sup>[1]</sup></p>"),
        ("a.md", "---\ntags:\n" + "  - school\n" * 60 + "\n---\nWe visited\nLondon in May."),
    ],
    ids=["html", "md"],
)
def test_a_line_break_in_markup_is_a_space_and_notes_are_not_prose(name, source):
    lines = read_file(name, BytesIO(source.encode()), Limits())

    assert paragraphs(name, source.encode()) == [join_lines(lines)] == ["We visited London in May."]


def test_an_endless_paragraph_is_cut_between_sentences():
    parts = unwrapped("We wait for the bus. " * 1000)

    assert len(parts) > 1
    assert all(part.startswith("We") and part.endswith("bus.") for part in parts)


@seeded(100)
@given(st.lists(st.sampled_from(["the", "Word", "ends.", "to", "\n", "\n\n", "said,", "“Go!”"])))
def test_no_word_is_lost_or_moved(words):
    assert " ".join(unwrapped(" ".join(words))).split() == " ".join(words).split()


def bomb():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 1_000_001)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n 12 \n", "empty"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.txt", as_docx(FIRST)[:3000], "binary"),
        ("a.txt", b"We wait for the bus. " * 500, "too long: the limit is 0.01 MB"),
        ("a.txt", b"x" * 100_001, "too large: the limit is 0.1 MB"),
        ("a.docx", as_docx(FIRST * 100), "too long"),
        ("a.docx", bomb(), "unpacks to over 1 MB"),
        ("a.docx", b"not a zip", "not a Word document"),
        ("a.pdf", as_pdf(), "only images"),
        ("a.pdf", as_pdf(FIRST, password="x"), "password"),
        ("a.pdf", b"%PDF-1.4 cut short", "damaged"),
        ("a.html", b"<p><img src=scan.png></p>", "only images"),
        ("a.doc", b"old", "A .doc file cannot be read"),
        ("a.txt", "El perro corre por el parque con los niños.".encode(), "not in English"),
        ("a.txt", b"Hij is in de tuin en was of ziek of moe.", "not in English"),
        ("a.txt", "我们在公园里等朋友。".encode(), "not in English"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(name, data, cause):
    limits = Limits(text_bytes=10_000, file_bytes=100_000, unpacked_bytes=1_000_000)

    with pytest.raises(ReadableError, match=cause):
        paragraphs(name, data, limits)


@pytest.mark.parametrize(
    "text", ["Tom relies on Maria.", f"Lee el texto y contesta a las preguntas.\n{FIRST}"]
)
def test_short_or_bilingual_english_is_accepted(text):
    assert read_pasted(text, Limits())


def test_a_named_encoding_is_used():
    data = f"{FIRST[4:].replace('é', 'e')} (автобус)".encode("cp1251")

    assert read_file("a.txt", BytesIO(data), Limits(), "cp1251")[0].text.endswith("(автобус)")


def test_a_small_pdf_that_unpacks_to_hundreds_of_megabytes_is_refused():
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b" " * 1_000_000) for _ in range(400)) + packer.flush()
    data = (
        b"%%PDF-1.4\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj\n"
        b"3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 99 99] /Contents 4 0 R>> endobj\n"
        b"4 0 obj <</Filter /FlateDecode /Length %d>> stream\n%b\nendstream endobj\n"
        b"trailer <</Root 1 0 R>>" % (len(packed), packed)
    )

    with pytest.raises(ReadableError, match="unpacks to over 100 MB"):
        paragraphs("a.pdf", data)
