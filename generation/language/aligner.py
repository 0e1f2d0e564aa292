"""Align the words of two sentences as SimAlign does, by multilingual BERT's eighth layer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from generation.language.hardware import load_model, load_tokenizer

if TYPE_CHECKING:
    from torch import Tensor

_LAYER = 8
_BATCH = 32


class Aligner(Protocol):
    def counterparts(
        self, words: Sequence[str], position: int, others: Sequence[Sequence[str]]
    ) -> list[str | None]:
        """In each of the other sentences, the word aligned to `words[position]`, if one is."""


class BertAligner:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = load_tokenizer(folder)
        self._model = load_model("AutoModel", folder, num_hidden_layers=_LAYER)

    def counterparts(
        self, words: Sequence[str], position: int, others: Sequence[Sequence[str]]
    ) -> list[str | None]:
        """SimAlign's "argmax": two pieces are aligned if each is the other's most similar."""
        embedded = self._embed([words, *others])
        own, own_words = next(embedded)
        pieces = [piece for piece, word in enumerate(own_words) if word == position]
        found: list[str | None] = []
        for other, (vectors, their_words) in zip(others, embedded, strict=True):
            if not their_words:
                found.append(None)
                continue
            similarity = own @ vectors.T
            there, back = similarity.argmax(1).tolist(), similarity.argmax(0).tolist()
            mutual = (there[piece] for piece in pieces if back[there[piece]] == piece)
            found.append(next((other[their_words[piece]] for piece in mutual), None))
        return found

    def _embed(self, sentences: Sequence[Sequence[str]]) -> Iterator[tuple[Tensor, list[int]]]:
        """Each sentence's pieces as unit vectors, and the word that each piece is part of."""
        import torch

        for start in range(0, len(sentences), _BATCH):
            inputs = self._tokenizer(
                [list(words) for words in sentences[start : start + _BATCH]],
                is_split_into_words=True,
                padding=True,
                truncation=True,
                return_tensors="pt",
            )
            with torch.inference_mode():
                states = self._model(**inputs.to(self._model.device)).last_hidden_state
            for row, vectors in enumerate(torch.nn.functional.normalize(states.float(), dim=-1)):
                words = inputs.word_ids(row)
                real = [piece for piece, word in enumerate(words) if word is not None]
                yield vectors[real], [words[piece] for piece in real]
