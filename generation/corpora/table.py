"""The format of a mined corpus: an SQLite file that never changes once it is published.

`uses` counts well-formed (head, preposition, object) triples. Words are stored once and named
by number, which halves the file, and word 0 is "any", whose rows hold the totals. `slips` counts
wrong and revised prepositions. `carriers` indexes sentences that could carry a preposition's
gap, and `sentences` is a full-text index of all those that are fit for a class.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from generation.replacing import replacing
from itembank.content import ANY

FORMAT_VERSION = 2
SUFFIX = ".sqlite3"

SENTENCES = "CREATE VIRTUAL TABLE sentences USING fts5(text, tokenize = porter, columnsize = 0)"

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
{SENTENCES};
"""


@contextmanager
def new_table(path: Path) -> Iterator[sqlite3.Connection]:
    """Fill a table in the block. It appears whole, by a rename, or not at all."""
    with replacing(path) as unfinished, _writing(unfinished) as table:
        table.executescript(_SCHEMA)
        yield table


def upgrade_table(path: Path) -> None:
    """Version 1 kept only the sentences with a preposition, so those are what gets indexed."""
    with closing(open_table(path)) as table:
        if version_of(table) == FORMAT_VERSION:
            return
    with replacing(path) as unfinished, _writing(shutil.copyfile(path, unfinished)) as table:
        table.execute(SENTENCES)
        table.execute("INSERT INTO sentences SELECT DISTINCT sentence FROM carriers")
        table.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def version_of(table: sqlite3.Connection) -> int:
    return int(table.execute("PRAGMA user_version").fetchone()[0])


def scrambled(columns: str, table: str, condition: str, limit: int) -> str:
    """A query for some matching rows. Those that come first would all be much alike."""
    return f"""
        SELECT {columns} FROM {table} WHERE rowid IN (
            SELECT rowid FROM {table} WHERE {condition}
            ORDER BY rowid * 40503 % 65521 LIMIT {limit:d}
        )"""


def open_table(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


@contextmanager
def _writing(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, isolation_level=None)) as table:
        yield table
        table.execute("VACUUM")
