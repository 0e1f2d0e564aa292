"""spaCy behind the `Parser` protocol."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from generation.language.sentence import Sentence, Token

if TYPE_CHECKING:
    from spacy.tokens import Span


class SpacyParser:
    def __init__(self, folder: Path) -> None:
        import spacy

        self._pipeline = spacy.load(folder, exclude=["ner"])

    def parse(self, paragraphs: Iterable[str]) -> Iterator[list[Sentence]]:
        for document in self._pipeline.pipe(paragraphs, batch_size=64):
            yield [_sentence(span) for span in document.sents]


def _sentence(span: Span) -> Sentence:
    first, offset = span.start, span.start_char
    tokens = tuple(
        Token(
            position=token.i - first,
            text=token.text,
            start=token.idx - offset,
            lemma=token.lemma_.lower(),
            pos=token.pos_,
            tag=token.tag_,
            head=token.head.i - first,
            relation=token.dep_,
        )
        for token in span
    )
    return Sentence(span.text, offset, tokens)
