"""The format of a mined corpus: an SQLite file that never changes once it is published.

`uses` counts well-formed (head, preposition, object) triples. Words are stored once and named
by number, which halves the file, and word 0 is "any", whose rows hold the totals. `slips` counts
wrong and revised prepositions. `carriers` indexes sentences that could carry a gap.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from itembank.content import ANY

FORMAT_VERSION = 1
SUFFIX = ".sqlite3"

_SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE sources (digest TEXT PRIMARY KEY, name TEXT NOT NULL, credit TEXT NOT NULL);
CREATE TABLE words (word TEXT PRIMARY KEY, id INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO words VALUES ('{ANY}', 0);
CREATE TABLE prepositions (id INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE);
CREATE TABLE uses (
    head INTEGER, object INTEGER, preposition INTEGER, n INTEGER NOT NULL,
    PRIMARY KEY (head, object, preposition)
) WITHOUT ROWID;
CREATE TABLE slips (
    method TEXT, language TEXT, head TEXT, object TEXT, key TEXT, wrong TEXT, n REAL
);
CREATE INDEX slips_by_head ON slips (head);
CREATE INDEX slips_by_object ON slips (object);
CREATE INDEX slips_by_key ON slips (key);
CREATE TABLE carriers (head TEXT, preposition TEXT, object TEXT, sentence TEXT, start INTEGER);
CREATE INDEX carriers_by_head ON carriers (head, preposition, object);
CREATE INDEX carriers_by_object ON carriers (object, preposition);
"""


@contextmanager
def new_table(path: Path) -> Iterator[sqlite3.Connection]:
    """Fill a table in the block. It appears whole, by a rename, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, "table")
        with closing(sqlite3.connect(unfinished, isolation_level=None)) as table:
            table.executescript(_SCHEMA)
            yield table
            table.execute("VACUUM")
        unfinished.replace(path)


def open_table(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)
