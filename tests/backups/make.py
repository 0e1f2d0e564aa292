"""Make a release's fixture from a new installation: `python -m tests.backups.make 1.0.0`.

Every later release must open it whole, so one that is committed is never made again.
"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from django.test.utils import setup_test_environment

from clozewise.cli.console import set_up_django

UNUSED_TABLES = {"auth_group", "auth_group_permissions"}


def make(path):
    from clozewise.backups.saving import back_up
    from clozewise.startup import prepare_installation
    from tests.backups.content import file_digests, table_digests
    from tests.backups.school import fill

    prepare_installation()
    setup_test_environment()  # some steps go through the pages
    school = fill()
    tables = table_digests()
    if empty := {name for name, table in tables.items() if not table["rows"]} - UNUSED_TABLES:
        sys.exit(f"Add steps to tests/backups/school.py that fill {', '.join(sorted(empty))}.")
    back_up(path)
    record = {"school": school, "files": file_digests(), "tables": tables}
    path.with_suffix(".json").write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    (release,) = sys.argv[1:]
    if (fixture := Path(__file__).with_name(f"{release}.zip")).exists():
        sys.exit(f"{fixture} exists already.")
    with TemporaryDirectory() as folder:
        os.environ["CLOZEWISE_DATA"] = folder
        for name in ("DATABASE_URL", "CELERY_BROKER_URL"):
            os.environ.pop(name, None)
        set_up_django()
        make(fixture)
    print(f"{fixture}: {fixture.stat().st_size:,} bytes")
