"""The fast mode against the paper's recipe in plain transformers: one model, one pivot, one run."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.report import Figure
from benchmarks.vocabulary.options import Remembering, recall
from benchmarks.vocabulary.samples import cloth
from generation.language.hardware import import_transformers
from generation.language.progress import quiet
from generation.language.translation import longest_translation
from generation.orders import Order
from generation.shelves import Shelves
from generation.toolkit import load_vocabulary, with_routes
from generation.vocabulary.options import WordChooser
from generation.vocabulary.paper import FullRoundTrip, PaperChooser, Recipe
from generation.vocabulary.predictions import predict
from generation.vocabulary.source_names import Source
from itembank.content import Kind

_ITEMS = 10
_SENTENCES_AT_ONCE = 5  # times 30 beams


class PlainTranslator:
    """`generate` on the model as it loads by default, in float32."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = import_transformers().AutoTokenizer.from_pretrained(folder)
        self._model = import_transformers().AutoModelForSeq2SeqLM.from_pretrained(folder)

    def translate(
        self, sentences: Sequence[str], count: int, by_sampling: bool = False
    ) -> list[list[str]]:
        texts = []
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            batch = list(sentences[start : start + _SENTENCES_AT_ONCE])
            inputs = self._tokenizer(batch, padding=True, return_tensors="pt")
            output = self._model.generate(
                **inputs,
                num_beams=count,
                num_return_sequences=count,
                max_new_tokens=longest_translation(inputs.input_ids.shape[1]),
            )
            texts += self._tokenizer.batch_decode(output, skip_special_tokens=True)
        return [texts[start : start + count] for start in range(0, len(texts), count)]


def measure(data: Path, shelves: Shelves, scratch: Path) -> Iterator[Figure]:
    """Each side is timed from its sentences to their substitutes, with its models loaded."""
    import torch

    order = Order(kinds=[Kind.VOCABULARY], pivots=["de"], sources=[Source.ROUND_TRIP])
    order = with_routes(order, shelves, quiet, print)
    fast = load_vocabulary(order, shelves).chooser
    paper = load_vocabulary(replace(order, recipe=Recipe()), shelves).chooser
    assert isinstance(fast, WordChooser)
    assert isinstance(paper, PaperChooser)
    (full,) = paper.trips
    assert isinstance(full, FullRoundTrip)
    there, back = (PlainTranslator(shelves.store.fetch(leg.model, quiet)) for leg in full.route)
    plain = replace(full, there=lambda: there, back=lambda: back)

    *items, warm_up = cloth(data, shelves.parser(), _ITEMS + 1)
    for trip in (fast.trips[0], replace(plain, recipe=Recipe(2, 2))):
        trip.substitutes([warm_up.gap.slot])
    predictions = predict([item.gap for item in items], fast.model, fast.wordnet)
    reading_in = "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "float32"
    seconds = []
    for name, chooser, trip, precision in (
        ("fast", fast, fast.trips[0], f"int8 there, {reading_in} back"),
        ("plain_30_30", paper, plain, "float32"),
    ):
        remembering, started = Remembering(trip, trip.pivot, trip.model), time.perf_counter()
        remembering.substitutes([item.gap.slot for item in items])
        seconds.append((time.perf_counter() - started) / len(items))
        note = f"{trip.model}, {precision}, {torch.get_num_threads()} threads, {len(items)} items"
        yield Figure(f"{name}_seconds", seconds[-1], note)
        choices = replace(chooser, trips=[remembering]).choose(predictions)
        yield recall(f"{name}_recall", items, [[c.text for c in each.pool] for each in choices])
    yield Figure("speedup", seconds[1] / seconds[0])
