import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from clozewise.cli import main
from jobs.errors import ReadableError
from tests.properties import saved_table, seeded, spoilt, unless_refused, workbook
from tutor.classes.roster_files import as_csv, read_roster

CLEAN = "name,language\nJosé Ruiz,es\nZoë Müller,de\n"
PUPILS = [("José Ruiz", "es"), ("Zoë Müller", "de")]


def read(data, most=100, **options):
    data = data if isinstance(data, bytes) else data.encode()
    return read_roster(data, most=most, most_unpacked=10**7, **options)


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "pasted from a spreadsheet": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "title": "Year 8, autumn\n\n" + CLEAN,
    "title like a header": "Students,\nL1,Name\nes,José Ruiz\nde,Zoë Müller",
    "empty rows": CLEAN.replace("\n", "\n,\n\n"),
    "case and order": "First Language,NAME\nSpanish,José Ruiz\nDE-at,Zoë Müller",
    "names apart": "Last name;First name;L1\nRuiz;José;es\nMüller;Zoë;de",
    "name and surname": "Name,Surname,L1\nJosé,Ruiz,es\nZoë Müller,Müller,de",
    "header again, and a total": CLEAN.replace("Zoë", "name,language\nZoë") + "Total,2\n",
    "odd spaces": CLEAN.replace("é R", "e\u0301\u00a0 R"),
    "xlsx": workbook(["Year 8"], ["Pupil", "Language"], *PUPILS),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    assert [pupil[1:3] for pupil in read(data).pupils] == PUPILS


@pytest.mark.parametrize(
    "data",
    [
        "José Ruiz\n\nZoë Müller",
        "José Ruiz\r\nZoë Müller\r\n".encode("cp1252"),
        "1. José Ruiz\n2) Zoë Müller",
        "Names:\nJosé Ruiz\nZoë Müller",
        "José Ruiz,,\nZoë Müller,,",
        workbook(["José Ruiz"], ["Zoë Müller"]),
    ],
    ids=["plain", "Windows-1252", "numbered", "headed", "empty columns", "xlsx"],
)
def test_a_plain_list_is_one_name_a_line(data):
    assert [pupil.name for pupil in read(data).pupils] == ["José Ruiz", "Zoë Müller"]


@pytest.mark.parametrize("name", ["José", "Zoë Müller", "Iñaki", "Åsa Öberg", "Renée", "João"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le"])
def test_a_very_short_file_is_not_misread(name, encoding):
    assert [pupil.name for pupil in read(f"Name\n{name}\n".encode(encoding)).pupils] == [name]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Who;Speaks\nAna;es", "Line 1 has several columns"),
        ("Class 8B\nAna", "Line 1, “Class 8B”, looks like a title"),
        ("name,language\nAna,es\n,fr", "Line 3 has no name"),
        ("name,language\nRuiz, Ana,es", "Line 2 has more columns"),
        ('name,language\n"Ana,es\nBo,fr', "Line 2 has a quote mark"),
        ("name\nAna\n#REF!", "Line 3 has “#REF!”"),
        ("name\n" + "a" * 61, "Line 2 has a name or an id of more than 60"),
        ("id,name\n7,Ana\n7,Bo", "Lines 2 and 3 have the same id"),
        ("name,name\nAna,Ruiz", "two columns called “name”"),
        ("Surname\nRuiz", "no column for the first name"),
        ("name\n", "no names"),
        ("Ana\n" * 101, "limit is 100 learners"),
        (b"\xd0\xcf\x11\xe0....", "old xls"),
        (b"PK\x03\x04....", "damaged"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_cause(data, message):
    with pytest.raises(ReadableError, match=message):
        read(data)


def test_what_is_not_used_is_said():
    pupils, notes = read("Name,Password,Language\nAna,secret,Klingon")

    assert pupils[0][1:] == ("Ana", "", "")
    assert "password" in notes[0]
    assert notes[1].startswith("Line 2: “Klingon”")


def test_an_encoding_can_be_named():
    assert read("Name\nИван".encode("cp1251"), encoding="cp1251").pupils[0].name == "Иван"


def test_the_previews_copy_reads_back_the_same():
    pupils = read('ID,Name,L1\n007,"Ruiz, Ana ""Nita""",es\n8,王伟,\n,=Bo,und').pupils

    assert read(as_csv(pupils)) == (pupils, [])


@seeded(30)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["José Ruiz", "Ruiz, Ana", 'Bo "Bee" Li', "O’Neil", "王伟", "Null"]),
            st.sampled_from(["es", "no", ""]),
        ),
        min_size=1,
        max_size=4,
    ),
    st.data(),
)
def test_any_class_reads_the_same_however_it_was_saved(pupils, data):
    roster = read(data.draw(saved_table(["name", "language"], pupils)))

    assert ([pupil[1:3] for pupil in roster.pupils], roster.notes) == (pupils, [])


@seeded(100)
@given(spoilt("id,name,l1\n7,José Ruiz,es\n8,Bo,\n") | spoilt("1. José Ruiz\n2. Bo\n"))
def test_a_spoilt_list_is_refused_or_is_imported_as_it_was_previewed(data):
    if roster := unless_refused(read, data):
        again = read(as_csv(roster.pupils))
        assert [pupil[1:] for pupil in again.pupils] == [pupil[1:] for pupil in roster.pupils]


def test_a_dry_run_prints_json_lines_and_needs_no_set_up(installation):
    (path := installation.folder / "8b.csv").write_bytes(CLEAN.encode("cp1252"))

    result = installation.run("import-roster", path, "--dry-run")

    assert [json.loads(line)["name"] for line in result.stdout.splitlines()] == [*dict(PUPILS)]
    assert not installation.data.exists()


@pytest.mark.django_db(transaction=True)
def test_the_command_adds_to_the_class_with_the_code(classroom):
    def run(*options):
        return CliRunner().invoke(main, ["import-roster", "-", *options], input=CLEAN)

    assert "--class CODE" in run().stderr
    assert "No class has the code" in run("--class", "X").stderr
    assert "Added 2" in run("--class", classroom.code.lower()).stderr
    assert "Added 0" in run("--class", classroom.code).stderr
    assert classroom.enrolments.count() == 2
