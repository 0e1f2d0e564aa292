"""A masked language model, asked what could stand in a gap."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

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

    def with_word(self, word: str) -> "Slot":
        """Another word in this one's place, and in its case."""
        if self.word.isupper() and len(self.word) > 1:
            return self._replace(word=word.upper())
        return self._replace(word=word.capitalize() if self.word[0].isupper() else word)


class MaskedLM(Protocol):
    signature: str  # the same for every copy of a model, wherever it is kept

    def log_probabilities(self, slots: Sequence[Slot], words: Sequence[str]) -> Matrix:
        """A row for each slot and a column for each word; NaN for a word of several tokens."""

    def states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        """For each slot, the model's state at its word and at the next, with nothing masked."""


class TransformersMaskedLM:
    def __init__(self, folder: Path) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        # Without hardware support, bfloat16 is many times slower than float32.
        is_native = self._device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
            folder, split_special_tokens=True
        )
        self._model: Any = transformers.AutoModelForMaskedLM.from_pretrained(
            folder, dtype=torch.bfloat16 if is_native else torch.float32
        )
        sample = self._model.get_input_embeddings().weight[:64].bfloat16().float().detach()
        self.signature = hashlib.sha256(sample.numpy().tobytes()).hexdigest()[:16]
        self._model.to(self._device).eval()

    def log_probabilities(self, slots: Sequence[Slot], words: Sequence[str]) -> Matrix:
        def read(inputs: dict[str, "Tensor"], rows: "Tensor", gaps: "Tensor") -> "Tensor":
            def at_gaps(_: object, __: object, output: Any) -> None:
                # The vocabulary-wide output layer is a third of the work: run it at the gap only.
                output.last_hidden_state = output.last_hidden_state[rows, gaps, None]

            with self._model.base_model.register_forward_hook(at_gaps):
                logits: Tensor = self._model(**inputs).logits[:, 0]
            return logits.float().log_softmax(-1)

        result = np.full((len(slots), len(words)), np.nan, np.float32)
        ids_by_style: dict[str, NDArray[np.int64]] = {}
        for index, scores in self._run(slots, read, is_masked=True):
            style = _spaced(slots[index].with_word("ab"))
            if style not in ids_by_style:
                ids_by_style[style] = np.array([self._id(slots[index], word) for word in words])
            ids = ids_by_style[style]
            result[index, ids >= 0] = scores[ids[ids >= 0]]
        return result

    def states(self, slots: Sequence[Slot], layer: int) -> Matrix:
        import torch

        def read(inputs: dict[str, "Tensor"], rows: "Tensor", gaps: "Tensor") -> "Tensor":
            states = self._model.base_model(**inputs).last_hidden_state
            return torch.cat([states[rows, gaps], states[rows, gaps + 1]], dim=1).float()

        encoder = self._model.base_model.encoder
        all_layers, encoder.layer = encoder.layer, encoder.layer[:layer]
        try:
            found = dict(self._run(slots, read, is_masked=False))
        finally:
            encoder.layer = all_layers
        return np.array([found[index] for index in range(len(slots))], np.float32)

    def _run(
        self, slots: Sequence[Slot], read: Callable[..., "Tensor"], is_masked: bool
    ) -> Iterator[tuple[int, Matrix]]:
        """Batches hold sentences of like length, so that little is padding."""
        import torch

        encoded = [(index, *self._encode(slot, is_masked)) for index, slot in enumerate(slots)]
        encoded.sort(key=lambda each: -len(each[1]))
        while encoded:
            size = _BATCH_TOKENS // len(encoded[0][1])
            indexes, ids, gaps = zip(*encoded[:size], strict=True)
            del encoded[:size]
            inputs = self._tokenizer.pad({"input_ids": list(ids)}, return_tensors="pt")
            with torch.inference_mode():
                output = read(inputs.to(self._device), torch.arange(len(ids)), torch.tensor(gaps))
            yield from zip(indexes, output.cpu().numpy(), strict=True)

    def _encode(self, slot: Slot, is_masked: bool) -> tuple[list[int], int]:
        tokenizer = self._tokenizer
        before = [tokenizer.cls_token_id, *self._ids(slot.before.rstrip())[-_CONTEXT_TOKENS:]]
        word = [tokenizer.mask_token_id] if is_masked else self._ids(_spaced(slot))
        after = [*self._ids(slot.after)[:_CONTEXT_TOKENS], tokenizer.sep_token_id]
        return before + word + after, len(before)

    def _id(self, slot: Slot, word: str) -> int:
        """A rare capitalised form is several tokens, and then the plain form stands in."""
        forms = (self._ids(_spaced(slot.with_word(word))), self._ids(" " + word))
        return next((ids[0] for ids in forms if len(ids) == 1), -1)

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))


def _spaced(slot: Slot) -> str:
    return " " + slot.word if slot.before.endswith(" ") else slot.word
