"""Whatever has happened to a backup, it is refused before it matters, or it is whole."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hypothesis import given

from clozewise.backups.archive import MANIFEST, Manifest, member_of, open_backup
from clozewise.datafolder import SECRET
from tests.properties import seeded, spoilt, unless_refused

WRITTEN = Manifest("1.0", "2027-01-04", ["jobs.0001"], {"job": 1}, {"job": 1}, ["corpora/a"])
MEMBERS = {SECRET: b"secret", member_of("job"): b"rows " * 9, "corpora/a": b"counts"}


def packed(manifest):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in (MEMBERS | {MANIFEST: manifest}).items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return file.getvalue()


def read(folder, data):
    (path := folder / "backup.zip").write_bytes(data)
    with open_backup(path) as backup:
        return backup.manifest, {name: backup.archive.read(name) for name in MEMBERS}


@seeded(150)
@given(spoilt(packed(WRITTEN.as_json())))
def test_a_spoilt_backup_is_refused_or_holds_what_was_written(tmp_path, data):
    assert unless_refused(read, tmp_path, data) in (None, (WRITTEN, MEMBERS))


@seeded(100)
@given(spoilt(WRITTEN.as_json()))
def test_a_spoilt_manifest_is_refused_or_names_only_files_that_are_there(tmp_path, manifest):
    if found := unless_refused(read, tmp_path, packed(manifest)):
        assert {*found[0].files, *map(member_of, found[0].rows)} <= MEMBERS.keys()
