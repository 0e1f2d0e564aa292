"""Stanza behind the `Parser` protocol. It is slower than spaCy, and more accurate."""

from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from typing import Any

from generation.errors import ModelUnavailableError
from generation.language.sentence import Sentence
from generation.language.universal import from_universal

PROCESSORS = "tokenize,mwt,pos,lemma,depparse"


def import_stanza() -> Any:
    try:
        import stanza
    except ImportError as error:
        raise ModelUnavailableError(
            "CLOZEWISE_PARSER is stanza, which is not installed. Run: pip install stanza"
        ) from error
    return stanza


class StanzaParser:
    def __init__(self, folder: Path) -> None:
        self._pipeline = import_stanza().Pipeline(
            "en", str(folder), processors=PROCESSORS, download_method=None, verbose=False
        )

    def parse(self, paragraphs: Iterable[str]) -> Iterator[list[Sentence]]:
        for batch in batched(paragraphs, 64):
            yield from map(sentences_of, self._pipeline.bulk_process(list(batch)))


def sentences_of(document: Any) -> list[Sentence]:
    """`document` is a `stanza.Document`."""
    return [
        from_universal(
            [word.to_dict() | {"form": word.text} for word in sentence.words],
            sentence.text,
            sentence.tokens[0].start_char or 0,
        )
        for sentence in document.sentences
    ]
