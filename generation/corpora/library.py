"""Full-text search over reference sentences: of corpora, of WordNet and of a class's texts."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generation.corpora.table import SENTENCES, scrambled


class Reference(NamedTuple):
    sentence: str
    credit: str


class Volume(NamedTuple):
    table: sqlite3.Connection
    credit: str


@dataclass(frozen=True)
class Library:
    volumes: Sequence[Volume] = ()

    def __add__(self, other: Library) -> Library:
        return Library([*self.volumes, *other.volumes])

    def having(self, *choices: Collection[str], limit: int) -> Iterator[Reference]:
        """Up to `limit` sentences from each volume, with one word or more of every choice."""
        quoted = (['"{}"'.format(word.replace('"', "")) for word in each] for each in choices)
        match = " AND ".join(f"({' OR '.join(each)})" for each in quoted)
        query = scrambled("text", "sentences", "sentences MATCH ?", limit)
        for table, credit in self.volumes:
            yield from (Reference(text, credit) for (text,) in table.execute(query, [match]))


def library_of(sentences: Iterable[str], credit: str, on_disk: bool = False) -> Library:
    """Memory holds thousands of sentences. For a corpus, SQLite keeps a temporary file."""
    table = sqlite3.connect("" if on_disk else ":memory:", check_same_thread=False)
    table.execute(SENTENCES)
    table.executemany("INSERT INTO sentences VALUES (?)", ((each,) for each in sentences))
    return Library([Volume(table, credit)])
