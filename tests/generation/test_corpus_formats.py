import bz2
import gzip
import zipfile

import pytest

from generation.corpora.alignment import revisions
from generation.corpora.records import Malformed, Parsed, Slip, Text
from jobs.errors import ReadableError
from tests.generation.corpora import faults, records, slips
from tests.generation.corpus_samples import (
    BEA,
    CONLLU,
    DRAFT_1,
    DRAFT_2,
    M2,
    TABLE,
    TOKENS,
)


@pytest.fixture
def file(tmp_path):
    def write(name, data):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.m2", M2, ("fr", "of", "on")),
        ("a.json", BEA, ("es", "of", "on")),
        ("a.tsv", TOKENS, ("fr", "of", "")),
        ("a.csv", TABLE, ("es", "of", "on")),
        (
            "a.csv",
            TABLE.replace("ES", "Spanish").replace("Wrong", "Incorrect sentence"),
            ("es", "of", "on"),
        ),
        ("a.csv", TABLE.replace("It dep", "This is fine. " * 80 + "It dep"), ("es", "of", "on")),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_error_format_gives_the_slip(name, text, expected, encoding, file):
    found = records(file(name, text.replace("\n", "\r\n").encode(encoding)), "errors", "fr")

    assert slips(found) == [expected]
    assert faults(found) == []


@pytest.mark.parametrize(
    ("name", "kind", "text", "line"),
    [
        ("a.m2", "errors", M2 + "\nS Short .\nA 7 9|||R:PREP|||on|||REQUIRED|||-NONE-|||0", 9),
        ("a.json", "errors", f'{BEA}\n{{"text": "cut\n{BEA}', 2),
        ("a.json", "errors", f'{BEA}\n{{"text": 3, "edits": [[0, [[1]]]]}}', 2),
        ("a.tsv", "errors", TOKENS + "\nword\tc\nword\tmaybe\n", 8),
        ("a.csv", "errors", TABLE + "only one cell\n", 3),
        ("a.conllu", "reference", f"{CONLLU}\n\n1\tcut\tshort\n", 10),
    ],
)
def test_a_malformed_record_is_skipped_with_its_line(name, kind, text, line, file):
    found = records(file(name, text), kind)

    assert faults(found) == [line]
    assert any(isinstance(each, Slip | Parsed) for each in found)


@pytest.mark.parametrize(
    ("name", "pack"), [("a.txt", bytes), ("a.txt.gz", gzip.compress), ("a.tsv.bz2", bz2.compress)]
)
def test_plain_text_may_be_wrapped_compressed_or_from_tatoeba(name, pack, file):
    text = b"We wait for\nthe bus.\n12\teng\tThey are at home.\n"

    found = records(file(name, pack(text)), "reference")

    assert found == [Text("We wait for the bus."), Text("They are at home.")]


@pytest.mark.parametrize(
    ("name", "data", "kind", "message"),
    [
        ("a.txt", M2, "reference", "looks like M2, which can be added as errors"),
        ("a.txt", CONLLU, "errors", "looks like CoNLL-U, which can be added as reference"),
        ("a.txt", DRAFT_1, "errors", "looks like plain text"),
        ("a.json", BEA, "drafts", "looks like BEA JSON"),
        ("a.csv", "name,age\nAna,12", "errors", "table with other columns"),
        ("a.txt", "Der Hund läuft durch den Park.", "reference", "other than English"),
        ("a.tsv", "It depends of you.\tIt depends on you.", "reference", "table"),
        ("a.txt", "", "reference", "empty"),
        ("a.txt", bytes(range(256)), "reference", "binary"),
        ("a.gz", gzip.compress(b"We wait for the bus.\n" * 99)[:-9], "reference", "damaged"),
        ("a.zip", b"PK not really", "drafts", "damaged"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_file_of_the_wrong_kind_is_refused_by_name(name, data, kind, message, file):
    with pytest.raises(ReadableError, match=message):
        records(file(name, data), kind)


@pytest.mark.parametrize(
    "names",
    [
        ("Draft1/draft1_essay_7.txt", "Draft2/essay_7.txt"),
        ("ana/1.txt", "ana/2.txt"),
        ("set_v1/ana_draft1.txt", "set_v1/ana_final.txt"),
        ("essay7_v9.txt", "essay7_v10.md"),
    ],
)
def test_drafts_are_paired_by_their_names_in_a_folder_or_a_zip(names, file, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name, text in zip(
            (*names, "lone_draft1.txt"), (DRAFT_1, DRAFT_2, DRAFT_1), strict=True
        ):
            archive.write(file(f"all/{name}", text), name)

    for path in (tmp_path / "all", tmp_path / "all.zip"):
        found = records(path, "drafts")
        assert slips(found) == [("", "of", "on")]
        assert [each.file for each in found if isinstance(each, Malformed)] == ["lone_draft1.txt"]


def test_drafts_in_a_table_may_come_in_any_order(file):
    rows = [f"1,Ana,7,final,{DRAFT_2}", f"2,Bo,7,1,{DRAFT_2}", f"3,Ana,7,1,{DRAFT_1}"]

    found = records(file("a.csv", "\n".join(["Id,Student,Essay,Draft,Text", *rows])), "drafts")

    assert (slips(found), faults(found)) == ([("", "of", "on")], [3])


def test_sentences_are_aligned_though_they_moved_and_changed():
    before = "My aunt is married with a pilot. We arrived to the station late. The end."
    after = (
        "We finally arrived at the station late. Here is a new one. My aunt is married to a pilot."
    )

    assert sorted(slips(revisions(before, after, ""))) == [("", "to", "at"), ("", "with", "to")]
