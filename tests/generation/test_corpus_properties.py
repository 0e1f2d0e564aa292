import bz2
import gzip
import json
import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generation.corpora.formats.kinds import CorpusKind, read_corpus
from generation.corpora.formats.reference import parse_conllu
from generation.corpora.records import Malformed, Parsed, Slip, Text
from generation.errors import CorpusError
from generation.limits import Limits
from generation.prepositions.phrases import PREPOSITIONS
from itembank.files.tables import TableError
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
from tests.properties import saved, saved_table, seeded, spoilt, unless_refused

TETRA = (
    '<?xml version="1.0" encoding="utf-8"?><d><text>It depends</text><edit crr="on">of</edit></d>'
)


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


SAMPLES = {
    "a.m2": ("errors", M2),
    "a.json": ("errors", f"{BEA}\n{BEA}"),
    "a.tsv": ("errors", f"{TOKENS}\n{TOKENS}"),
    "a.csv": ("errors", TABLE),
    "a.conllu": ("reference", f"{CONLLU}\n\n{CONLLU}"),
    "a.txt.gz": ("reference", gzip.compress(DRAFT_2.encode(), mtime=0)),
    "a.txt.bz2": ("reference", bz2.compress(DRAFT_2.encode())),
    "drafts.csv": ("drafts", f"essay,draft,text,l1\n7,1,{DRAFT_1},es\n7,final,{DRAFT_2},es"),
    "a.zip": ("drafts", zipped({"a/1.txt": DRAFT_1, "a/2.txt": DRAFT_2, "b.xml": TETRA})),
}


@pytest.fixture
def read(tmp_path):
    def written_and_read(name, data, kind):
        (tmp_path / name).write_bytes(data)
        return records(tmp_path / name, kind)

    return written_and_read


def as_m2(before, wrong, right):
    at = len(before.split())
    return f"S {before} {wrong} you .\nA {at} {at + 1}|||R:PREP|||{right}|||REQUIRED|||-NONE-|||0\n"


def as_bea(before, wrong, right):
    edit = [len(before) + 1, len(f"{before} {wrong}"), right]
    return json.dumps({"text": f"{before} {wrong} you.", "edits": [[0, [edit]]]})


mistakes = st.lists(
    st.tuples(
        st.sampled_from(["It depends", 'Zoë said , " I wait', "The café ; it is"]),
        st.sampled_from(["of", "at"]),
        st.sampled_from(["on", "for"]),
    ),
    min_size=1,
    max_size=3,
)


@seeded(30)
@given(
    mistakes,
    st.sampled_from([as_m2, as_bea]),
    st.sampled_from([("a", bytes), ("a.gz", gzip.compress), ("a.bz2", bz2.compress)]),
    st.data(),
)
def test_edits_are_the_same_however_they_were_saved_and_packed(read, made, written, packing, data):
    name, pack = packing
    text = "\n".join(written(*each) for each in made)

    found = read(name, pack(data.draw(saved(text))), "errors")

    assert (slips(found), faults(found)) == ([("", *each[1:]) for each in made], [])


@seeded(25)
@given(mistakes, st.sampled_from(["errors", "drafts"]), st.data())
def test_a_table_of_slips_is_the_same_however_it_was_saved(read, made, kind, data):
    header = ["wrong", "corrected"] if kind == "errors" else ["draft 1", "draft 2"]
    rows = [[f"{before} {word} you." for word in words] for before, *words in made]
    table = data.draw(saved_table(header, rows))

    found = read("a.xlsx" if table.startswith(b"PK") else "a.csv", table, kind)

    assert (slips(found), faults(found)) == ([("", *each[1:]) for each in made], [])


@pytest.mark.parametrize("name", SAMPLES)
@seeded(25)
@given(st.data())
def test_a_spoilt_corpus_is_refused_or_gives_only_what_can_be_mined(read, name, data):
    kind, sample = SAMPLES[name]

    for record in unless_refused(read, name, data.draw(spoilt(sample)), kind) or ():
        if isinstance(record, Slip):
            assert record.wrong.lower() in PREPOSITIONS
        elif isinstance(record, Parsed):
            assert parse_conllu(record.block).tokens
        elif isinstance(record, Malformed):
            assert record.line >= 1


@seeded(30)
@given(st.text("ab/._1v ", min_size=1, max_size=8), spoilt(TETRA))
def test_a_stray_file_among_drafts_spoils_no_other(read, name, xml):
    files = {"ana_1.txt": DRAFT_1, "ana_2.txt": DRAFT_2, name: "A note.", "x.xml": xml}

    assert ("", "of", "on") in slips(read("a.zip", zipped(files), "drafts"))


def test_a_bad_byte_costs_its_own_line_and_garbles_no_other(read):
    data = "We wait in the café.\n".encode() + b"It\x92s in the park.\n"

    found = read("a.txt", data, "reference")

    assert (faults(found), found[1:]) == ([2], [Text("We wait in the café.")])


def test_a_slip_does_not_carry_a_whole_corpus_that_has_no_blank_lines(read):
    found = read("a.tsv", f"{TOKENS}.\tc\n".encode() * 200, "errors")

    assert [each.before for each in found] == ["It depends of the weather ."] * 200


@pytest.mark.parametrize(
    ("name", "kind", "pack"),
    [
        ("a.gz", "reference", gzip.compress),
        ("a.bz2", "reference", bz2.compress),
        ("a.zip", "drafts", lambda text: zipped({"a1.txt": text})),
        ("a.xlsx", "errors", lambda text: zipped({"xl/workbook.xml": text})),
    ],
)
def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(name, kind, pack, tmp_path):
    (tmp_path / name).write_bytes(pack(b"We wait for the bus.\n" * 4000))

    with pytest.raises((CorpusError, TableError), match="unpack"):
        list(read_corpus(tmp_path / name, CorpusKind(kind), "", Limits(unpacked_bytes=1000)))
