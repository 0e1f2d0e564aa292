import csv
from io import BytesIO, StringIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from itembank.files.spreadsheets import csv_chunks, unguarded, xlsx_bytes
from itembank.files.tables import TableError, has_columns, read_rows, text_table, xlsx_table
from tests.properties import noise, seeded, workbook

COLUMNS = {"word": ["word"], "level": ["level"]}
IS_HEADER = has_columns(*COLUMNS.values())


def read(text):
    return list(text_table(StringIO(text, newline=None), IS_HEADER).records(COLUMNS))


@pytest.mark.parametrize(
    "text",
    [
        "word,level\ncat,A1\n",
        "Level;Word\r\nA1;cat\r\n",
        "word\tlevel\tnote\ncat\tA1\n",
        "My list, 2027\n\n word , level \n,\n cat , A1 \n\n",
        '"word","level"\n"cat","A1"',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert [row for _, row in read(text)] == [{"word": "cat", "level": "A1"}]


def test_rows_know_their_lines():
    assert [line for line, _ in read('Title\nword,level\n"two\nlines",A1\n\ncat,A2')] == [3, 6]


def test_a_quote_mark_in_unquoted_tsv_is_text():
    rows = read('word\tlevel\n"Go," he said.\tA1\n"Never closed\tA2\ncat\tB1\n')

    assert [row["word"] for _, row in rows] == ['"Go," he said.', '"Never closed', "cat"]


def test_an_unclosed_quote_mark_swallows_no_other_row():
    rows = read('word,level\n"cat,A1\ndog,A2\n"big, red",B1\n')

    assert [(line, row["level"]) for line, row in rows] == [(2, ""), (3, "A2"), (4, "B1")]


@seeded(60)
@given(
    st.lists(st.tuples(*[st.text('ab ,;"é', min_size=1).map(lambda t: f"{t}x".strip())] * 2)),
    st.sampled_from(",;\t"),
)
def test_what_a_spreadsheet_writes_is_read_back(rows, delimiter):
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("word", "level"), *rows])

    assert [tuple(row.values()) for _, row in read(text.getvalue())] == rows


def test_the_sheet_with_the_header_is_found():
    book, file = openpyxl.Workbook(), BytesIO()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (["List"], ["Word", "Level"], ["cat", "A1"]):
        sheet.append(row)
    book.save(file)

    assert list(xlsx_table(file, IS_HEADER).rows) == [(3, ["cat", "A1"])]
    with pytest.raises(TableError, match="too large"):
        xlsx_table(file, IS_HEADER, most_unpacked=100)
    with pytest.raises(TableError, match="damaged"):
        xlsx_table(BytesIO(b"word,level"), IS_HEADER)


@seeded(60)
@given(st.lists(st.sampled_from(['"a,b', 'a","b', 'a"",b', "cat,A1", '"big, red",B1', '"",'])))
def test_stray_quote_marks_leave_the_plain_rows_after_them_on_their_lines(lines):
    rows = dict(read("\n".join(["word,level", *lines])))

    assert all(lines[line - 2] == "cat,A1" for line, row in rows.items() if row["word"] == "cat")
    if 'a","b' not in lines and '"",' not in lines:  # these two can close a quotation
        assert len(rows) == len(lines)


@seeded(60)
@given(st.lists(noise | st.sampled_from(["=1+1", "'=1", "@a", "-1", "#REF!"]), max_size=3))
def test_no_text_becomes_a_formula_in_a_csv_file_and_all_comes_back(texts):
    written = "".join(csv_chunks({"text": str, "end": len}, texts))

    _, *cells = (cell for cell, _ in csv.reader(StringIO(written, newline="")))

    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    assert list(map(unguarded, cells)) == texts


@seeded(15)
@given(st.lists(st.tuples(st.sampled_from("=+#@a"), noise).map("".join), min_size=1, max_size=9))
def test_any_text_stays_text_in_a_workbook(texts):
    [row] = openpyxl.load_workbook(BytesIO(xlsx_bytes("T", [texts], {}))).active.rows

    assert [(cell.data_type, cell.value[0]) for cell in row] == [("s", text[0]) for text in texts]


def test_a_line_break_from_excel_leaves_no_code_behind():
    assert list(read_rows(workbook(["We wait_x000D_\nhere"]), 10**6)) == [(1, ["We wait\nhere"])]
