"""A masked language model, asked what could stand in a gap."""

import hashlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from generation.language.hardware import load_model, load_tokenizer

if TYPE_CHECKING:
    from torch import Tensor

Matrix = NDArray[np.float32]

_CONTEXT_TOKENS = 48  # on each side of the gap
_BATCH_TOKENS = 1024


class Slot(NamedTuple):
    """A sentence around one of its words."""

    before: str
    word: str
    after: str

    def with_word(self, word: str) -> Slot:
        """Another word in this one's place, and in its case."""
        if self.word.isupper() and len(self.word) > 1:
            return self._replace(word=word.upper())
        return self._replace(word=word.capitalize() if self.word[0].isupper() else word)


class MaskedLM(Hashable, Protocol):
    signature: str  # the same for every copy of a model, wherever it is kept

    def log_probabilities(
        self, slots: Sequence[Slot], words: Sequence[tuple[str, ...]]
    ) -> list[Matrix]:
        """For each slot, a score for each of its words; NaN for a word of several tokens."""

    def spelt_out(self, slots: Sequence[Slot]) -> Matrix:
        """The log probability of each slot's own word. It takes a pass for each of its tokens."""

    def states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        """For each slot, the model's state at its word and at the next, with nothing masked."""

    def mean_states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        """For each slot, the mean of the model's states from its word to its end."""

    def embeddings(self, words: Sequence[str]) -> Matrix:
        """Word vectors of unit length; zero for a word of several tokens."""


class _Input(NamedTuple):
    ids: list[int]
    gap: int


class TransformersMaskedLM:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = load_tokenizer(folder)
        self._model = load_model("AutoModelForMaskedLM", folder)
        self._embeddings = self._model.get_input_embeddings().weight.detach()
        self._centre = self._embeddings.mean(0).float().cpu().numpy()
        sample = self._embeddings[:64].bfloat16().float().cpu()
        self.signature = hashlib.sha256(sample.numpy().tobytes()).hexdigest()[:16]
        self._word_ids = lru_cache(maxsize=64)(self._single_ids)

    def log_probabilities(
        self, slots: Sequence[Slot], words: Sequence[tuple[str, ...]]
    ) -> list[Matrix]:
        inputs = [self._input(slot, [self._tokenizer.mask_token_id]) for slot in slots]
        found = {}
        for index, scores in self._run(inputs, self._read_scores):
            style = _spaced(slots[index].with_word("ab"))
            ids = self._word_ids(style, words[index])
            found[index] = np.where(ids >= 0, scores[ids], np.float32("nan"))
        return [found[index] for index in range(len(slots))]

    def spelt_out(self, slots: Sequence[Slot]) -> Matrix:
        steps = []
        for number, slot in enumerate(slots):
            ids = self._own_ids(slot)
            for known, token in enumerate(ids):
                masks = [self._tokenizer.mask_token_id] * (len(ids) - known)
                step = self._input(slot, ids[:known] + masks)
                steps.append((number, token, step._replace(gap=step.gap + known)))
        totals = np.zeros(len(slots), np.float32)
        for index, scores in self._run([step for *_, step in steps], self._read_scores):
            number, token, _ = steps[index]
            totals[number] += scores[token]
        return totals

    def states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        def read(inputs: dict[str, Tensor], rows: Tensor, gaps: Tensor) -> Tensor:
            def at_gaps(_: object, states: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
                # From here on no token looks at another, so the rest can be left out.
                places = gaps[:, None] + gaps.new_tensor([0, 1])
                return tuple(each[rows[:, None], places] for each in states)

            model = self._model.base_model
            with model.encoder.layer[-1].attention.output.register_forward_pre_hook(at_gaps):
                states: Tensor = model(**inputs).last_hidden_state
            return states.flatten(1).float()

        return self._at_layer(slots, layer, read)

    def mean_states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        def read(inputs: dict[str, Tensor], rows: Tensor, gaps: Tensor) -> Tensor:
            states: Tensor = self._model.base_model(**inputs).last_hidden_state.float()
            mask = inputs["attention_mask"]
            counted = (mask * (mask.cumsum(1).cpu() > gaps[:, None]).to(mask.device))[..., None]
            return (states * counted).sum(1) / counted.sum(1)

        return self._at_layer(slots, layer, read)

    def embeddings(self, words: Sequence[str]) -> Matrix:
        ids = self._single_ids(" ab", tuple(words))
        vectors: Matrix = self._embeddings[ids].float().cpu().numpy() - self._centre
        vectors /= np.where(ids >= 0, np.linalg.norm(vectors, axis=1), np.inf)[:, None]
        return vectors

    def _at_layer(self, slots: Sequence[Slot], layer: int, read: Callable[..., Tensor]) -> Matrix:
        inputs = [self._input(slot, self._own_ids(slot)) for slot in slots]
        encoder = self._model.base_model.encoder
        all_layers, encoder.layer = encoder.layer, encoder.layer[:layer]
        try:
            found = dict(self._run(inputs, read))
        finally:
            encoder.layer = all_layers
        return np.array([found[index] for index in range(len(slots))], np.float32)

    def _read_scores(self, inputs: dict[str, Tensor], rows: Tensor, gaps: Tensor) -> Tensor:
        def at_gaps(_: object, __: object, output: Any) -> None:
            # The vocabulary-wide output layer is a third of the work: run it at the gap only.
            output.last_hidden_state = output.last_hidden_state[rows, gaps, None]

        with self._model.base_model.register_forward_hook(at_gaps):
            logits: Tensor = self._model(**inputs).logits[:, 0]
        return logits.float().log_softmax(-1)

    def _run(
        self, inputs: Sequence[_Input], read: Callable[..., Tensor]
    ) -> Iterator[tuple[int, Matrix]]:
        """Batches hold sentences of like length, so that little is padding."""
        import torch

        waiting = sorted(range(len(inputs)), key=lambda index: -len(inputs[index].ids))
        while waiting:
            size = _BATCH_TOKENS // len(inputs[waiting[0]].ids)
            batch, waiting = waiting[:size], waiting[size:]
            ids, gaps = zip(*(inputs[index] for index in batch), strict=True)
            padded = self._tokenizer.pad({"input_ids": list(ids)}, return_tensors="pt")
            with torch.inference_mode():
                rows = torch.arange(len(batch))
                output = read(padded.to(self._model.device), rows, torch.tensor(gaps))
            yield from zip(batch, output.cpu().numpy(), strict=True)

    def _input(self, slot: Slot, word: list[int]) -> _Input:
        tokenizer = self._tokenizer
        before, after = self._all_ids([slot.before.rstrip(), slot.after])
        before = [tokenizer.cls_token_id, *before[-_CONTEXT_TOKENS:]]
        after = [*after[:_CONTEXT_TOKENS], tokenizer.sep_token_id]
        return _Input(before + word + after, len(before))

    def _own_ids(self, slot: Slot) -> list[int]:
        return self._all_ids([_spaced(slot)])[0]

    def _single_ids(self, style: str, words: tuple[str, ...]) -> NDArray[np.int64]:
        """A rare capitalised form is several tokens, and then the plain form stands in."""
        slot = Slot(style.removesuffix(style.strip()), style.strip(), "")
        styled = self._all_ids([_spaced(slot.with_word(word)) for word in words])
        plain = styled if style == " ab" else self._all_ids([" " + word for word in words])
        pairs = zip(styled, plain, strict=True)
        return np.array([next((ids[0] for ids in pair if len(ids) == 1), -1) for pair in pairs])

    def _all_ids(self, texts: list[str]) -> list[list[int]]:
        return list(self._tokenizer(texts, add_special_tokens=False)["input_ids"])


def _spaced(slot: Slot) -> str:
    return " " + slot.word if slot.before.endswith(" ") else slot.word
