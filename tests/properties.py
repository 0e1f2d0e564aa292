"""What the property tests of all readers share: ways to save a file, and ways to spoil one."""

import csv
import os
import unicodedata
from io import BytesIO, StringIO

import openpyxl
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from jobs.errors import ReadableError

_SIGNS = [
    *"\n\r\t ,;|\"'\\{}[]()<>=~#%&:/_.-?019aAé中\0\ufeff\uffff\u0301\u2028²٣İ",
    *("\n\n", "-1", "|||", "::", "<!--", "]]>", "&#0;", "null", "1e999", "nan"),
]
noise = st.lists(st.sampled_from(_SIGNS), max_size=5).map("".join)


def seeded(examples):
    """The same examples in every run. `MORE_EXAMPLES=50` tries fifty times as many."""
    return settings(
        max_examples=examples * int(os.environ.get("MORE_EXAMPLES", "1")),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    )


@st.composite
def saved(draw, text):
    """The bytes of a text, as some editor would store it."""
    text = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]
    if text.encode("cp1252", "ignore").decode("cp1252") == text:
        encodings.append("cp1252")
    encoding = draw(st.sampled_from(encodings))
    if encoding != "cp1252":
        text = unicodedata.normalize(draw(st.sampled_from(["NFC", "NFD"])), text)
    return text.encode(encoding)


@st.composite
def saved_table(draw, header, rows):
    """The bytes of a table, as some person and their spreadsheet program would store it."""
    order = draw(st.permutations(range(len(header))))
    header = [*map(draw(st.sampled_from([str, str.upper, " {} ".format])), header)]
    lines = [[row[at] for at in order] for row in (header, *rows)]
    if draw(st.booleans()):  # a second page
        lines[2:2] = [[], lines[0]]
    lines[:0] = draw(st.sampled_from([[], [["Autumn term"], []]]))
    if not (delimiter := draw(st.sampled_from([",", ";", "\t", None]))):
        return workbook(*lines)
    text, quoting = StringIO(), draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(lines)
    return draw(saved(text.getvalue()))


def workbook(*rows):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@st.composite
def spoilt(draw, sample):
    """Its bytes after a few careless edits, or cut short."""
    data, random = (
        sample.encode() if isinstance(sample, str) else sample,
        draw(st.randoms(use_true_random=True)),
    )
    for new in draw(
        st.lists(noise.map(str.encode) | st.binary(max_size=1), min_size=1, max_size=3)
    ):
        at = random.randint(0, len(data))
        data = data[:at] + new + data[at + random.choice([0, 1, len(new), 12, 40, len(data)]) :]
    return data


def unless_refused(read, *arguments):
    """What is read, or None after a refusal that is fit to show. Any other error fails the test."""
    try:
        return read(*arguments)
    except ReadableError as error:
        message = str(error)
    assert len(message.split()) >= 4
    return None
