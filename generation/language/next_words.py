"""Force a translator through the start of its English, and read which word it would write next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, batched, chain, groupby, pairwise, repeat, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from generation.language.hardware import load_model, load_tokenizer

if TYPE_CHECKING:
    from torch import Tensor

_WORD_START = "▁"  # SentencePiece's mark
_PIECES = 150  # the likeliest, read at each step
_FOLLOWED = (12, 5, 2, 1)  # how many of them go on to be completed, at each further step
_BATCH = 16  # prompts


class Prompt(NamedTuple):
    sources: Sequence[str]  # translations of one sentence
    beginning: str  # its English words before the gap


class WordReader(Protocol):
    def next_words(
        self, prompts: Sequence[Prompt], completes: bool = True
    ) -> list[dict[str, float]]:
        """For each prompt, the probability of each lower-cased word, averaged over its sources.

        Unless it `completes` them, a word's first token stands for it, which does for "yes".
        """


class _Stem(NamedTuple):
    """The start of a word."""

    text: str
    token: int  # its last
    row: int  # of the decoder's cache
    probability: float

    @property
    def promise(self) -> float:
        """Of "enthusi" there is surely more to come, and of "central" hardly."""
        from wordfreq import zipf_frequency

        is_word = len(self.text) > 3 and zipf_frequency(self.text, "en") > 3.5
        return self.probability * (0.03 if is_word else 1)


class TransformersWordReader:
    def __init__(self, folder: Path) -> None:
        import torch

        self._tokenizer = load_tokenizer(folder)
        self._model = load_model("AutoModelForSeq2SeqLM", folder)
        size = self._model.get_output_embeddings().out_features
        known = min(size, len(self._tokenizer))
        pieces = self._tokenizer.convert_ids_to_tokens(range(known)) + [""] * (size - known)
        self._letters = [piece.removeprefix(_WORD_START).lower() for piece in pieces]
        starts = [p == _WORD_START or (p[:1] == _WORD_START and p[1:].isalpha()) for p in pieces]
        self._starts = torch.tensor(starts)
        self._continues = torch.tensor([piece.isalpha() for piece in pieces])

    def next_words(
        self, prompts: Sequence[Prompt], completes: bool = True
    ) -> list[dict[str, float]]:
        import torch

        forced = {
            index: self._tokenizer(text_target=each.beginning, add_special_tokens=False).input_ids
            for index, each in enumerate(prompts)
            if each.sources
        }
        # Padding would move the words of a model that counts positions from the start, as
        # Marian does. T5 knows only how far apart they are.
        can_pad = hasattr(self._model.config, "relative_attention_num_buckets")
        by_length = sorted(forced, key=lambda i: (len(forced[i]), len(prompts[i].sources[0])))
        found: dict[int, dict[str, float]] = {}
        for _, group in groupby(by_length, key=lambda index: can_pad or len(forced[index])):
            for batch in batched(group, _BATCH):
                with torch.inference_mode():
                    read = self._read([(prompts[i].sources, forced[i]) for i in batch], completes)
                found.update(zip(batch, read, strict=True))
        return [found.get(index, {}) for index in range(len(prompts))]

    def _read(
        self, batch: list[tuple[Sequence[str], list[int]]], completes: bool
    ) -> list[dict[str, float]]:
        """Most words are one token. The likeliest of the others are followed to their ends."""
        sources = [source for its_sources, _ in batch for source in its_sources]
        decoder = _Decoder(self._model, self._tokenizer(sources, padding=True, return_tensors="pt"))
        first = decoder.begin([forced for its_sources, forced in batch for _ in its_sources])
        stems = [
            self._first_stems(first[rows] * self._starts, rows)
            for rows in _ranges(len(its_sources) for its_sources, _ in batch)
        ]
        words: list[dict[str, float]] = [defaultdict(float) for _ in batch]
        for count in _FOLLOWED if completes else ():
            stems = [sorted(each, key=lambda stem: -stem.promise) for each in stems]
            followed = [each[:count] for each in stems]
            onward = decoder.go_on([stem for each in followed for stem in each]) * self._continues
            for number, rows in enumerate(_ranges(map(len, followed))):
                unfinished = chain(onward[rows].sum(1).tolist(), repeat(0))
                for stem, share in zip(stems[number], unfinished, strict=False):
                    words[number][stem.text] += stem.probability * max(0, 1 - share)
                stems[number] = self._longer(followed[number], onward[rows], rows)
        for its_words, its_stems in zip(words, stems, strict=True):
            for stem in its_stems:
                its_words[stem.text] += stem.probability
        return [{word: p for word, p in each.items() if word and p} for each in words]

    def _first_stems(self, by_source: Tensor, rows: range) -> list[_Stem]:
        """Each will be completed under the source that favours it most."""
        probabilities, tokens = by_source.mean(0).topk(min(_PIECES, by_source.shape[1]))
        places = by_source[:, tokens].argmax(0)
        return [
            _Stem(self._letters[token], token, rows[place], probability)
            for token, place, probability in zip(
                tokens.tolist(), places.tolist(), probabilities.tolist(), strict=True
            )
        ]

    def _longer(self, stems: list[_Stem], onward: Tensor, rows: range) -> list[_Stem]:
        joint = onward * onward.new_tensor([stem.probability for stem in stems])[:, None]
        probabilities, places = joint.flatten().topk(min(_PIECES // 3, joint.numel()))
        found = (divmod(place, joint.shape[1]) for place in places.tolist())
        return [
            _Stem(stems[place].text + self._letters[token], token, rows[place], probability)
            for (place, token), probability in zip(found, probabilities.tolist(), strict=True)
        ]


class _Decoder:
    """Each step returns the next token's probabilities, in a row for each hypothesis."""

    def __init__(self, model: Any, sources: Any) -> None:
        self._model = model
        self._source_mask = sources.to(model.device).attention_mask
        self._states = model.get_encoder()(**sources).last_hidden_state
        self._cache: Any = None

    def begin(self, forced: list[list[int]]) -> Tensor:
        start, longest = self._model.config.decoder_start_token_id, max(map(len, forced))
        self._mask = self._source_mask.new_tensor(
            [[0] * (longest - len(each)) + [1] * (len(each) + 1) for each in forced]
        )
        return self._step([[start] * (longest - len(each) + 1) + each for each in forced])

    def go_on(self, stems: list[_Stem]) -> Tensor:
        from torch.nn.functional import pad

        rows = self._mask.new_tensor([stem.row for stem in stems])
        self._states, self._source_mask = self._states[rows], self._source_mask[rows]
        self._mask = pad(self._mask[rows], (0, 1), value=1)
        self._cache.reorder_cache(rows)
        return self._step([[stem.token] for stem in stems])

    def _step(self, tokens: list[list[int]]) -> Tensor:
        def last_only(_: object, inputs: tuple[Tensor]) -> tuple[Tensor]:
            return (inputs[0][:, -1:],)

        with self._model.get_output_embeddings().register_forward_pre_hook(last_only):
            output = self._model(
                encoder_outputs=(self._states,),
                attention_mask=self._source_mask,
                decoder_input_ids=self._mask.new_tensor(tokens),
                decoder_attention_mask=self._mask,
                cache=self._cache,
                use_cache=True,
            )
        self._cache = output.cache
        probabilities: Tensor = output.logits[:, -1].float().softmax(-1).cpu()
        return probabilities


def _ranges(sizes: Iterable[int]) -> Iterator[range]:
    return starmap(range, pairwise(accumulate(sizes, initial=0)))
