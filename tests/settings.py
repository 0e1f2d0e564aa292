"""The real settings, pointed away from anything that a developer has stored or configured."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("CLOZEWISE_")]:
    if name != "CLOZEWISE_CACHE":
        del os.environ[name]
os.environ["CLOZEWISE_DATA"] = tempfile.mkdtemp(prefix="clozewise-tests-")
atexit.register(shutil.rmtree, os.environ["CLOZEWISE_DATA"], ignore_errors=True)
for ours, theirs in (
    ("TEST_DATABASE_URL", "DATABASE_URL"),
    ("TEST_BROKER_URL", "CELERY_BROKER_URL"),
):
    os.environ.pop(theirs, None)
    if os.environ.get(ours):
        os.environ[theirs] = os.environ[ours]

from clozewise.settings import *  # noqa: E402, F403
from clozewise.settings import DATA_FOLDER, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # On disk, because threads share an in-memory database in ways that a real one forbids.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
