"""Where an installation keeps its models and tables, and how they are loaded when needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from generation.corpora.counts import Counts
from generation.corpora.library import Library, library_of
from generation.corpora.table import SUFFIX
from generation.errors import ModelUnavailableError
from generation.language.aligner import Aligner, BertAligner
from generation.language.answerer import Answerer, TransformersAnswerer
from generation.language.entities import EntityFinder, NamingParser
from generation.language.loaded import Loaded
from generation.language.next_words import TransformersWordReader, WordReader
from generation.language.progress import Progress, quiet
from generation.language.resources import (
    ALIGNER,
    ANSWERER,
    MASKED_LM,
    SPACY,
    STANZA,
    WORDNET,
    ModelStore,
    Resource,
)
from generation.language.sentence import Parser
from generation.language.spacy_parser import SpacyParser
from generation.language.stanza_parser import StanzaParser
from generation.language.taxonomy import Taxonomy
from generation.language.translation import CTranslator, Translator, convert, converted
from generation.language.wordnet import CREDIT, WordNet, read_examples
from itembank.confusions import Confusions
from jobs.errors import InterruptedJobError

if TYPE_CHECKING:
    from generation.language.masked_lm import MaskedLM


# A worker keeps its models between jobs. Those that every job needs take about 1.5 GB, with the
# libraries, so this share for translators holds it within 4 GB.
_TRANSLATORS_BYTES = 2_000_000_000
_always, _translators = Loaded(), Loaded(_TRANSLATORS_BYTES)


@dataclass(frozen=True)
class Shelves:
    store: ModelStore
    fixtures: Path
    corpora: Path

    @property
    def shipped_counts(self) -> Path:
        return self.fixtures / "prepositions" / f"counts{SUFFIX}"

    @cached_property
    def confusions(self) -> Confusions:
        return Confusions(self.shipped_counts.with_name("confusions.tsv"))

    def imported_tables(self) -> list[Path]:
        return sorted(self.corpora.glob(f"*{SUFFIX}"))

    def counts(self) -> Counts:
        return Counts([self.shipped_counts, *self.imported_tables()])

    def examples(self) -> Library:
        """WordNet's, if it is here. They are not worth a download of their own."""
        folder = self.store.locate(WORDNET)
        return _examples(folder) if folder else Library()

    def parser(self, progress: Progress = quiet) -> Parser:
        if self.store.parser is STANZA:
            return self._load(STANZA, StanzaParser, progress)
        return self._load(SPACY, SpacyParser, progress)

    def naming_parser(self, progress: Progress = quiet) -> Parser:
        return NamingParser(self.parser(progress), self._load(SPACY, EntityFinder, progress))

    def taxonomy(self, progress: Progress = quiet) -> Taxonomy:
        wordnet = self.wordnet(progress)
        return self._load(WORDNET, lambda folder: Taxonomy(wordnet, folder), progress)

    def masked_lm(self, progress: Progress = quiet) -> MaskedLM:
        from generation.language.masked_lm import TransformersMaskedLM

        return self._load(MASKED_LM, TransformersMaskedLM, progress)

    def wordnet(self, progress: Progress = quiet) -> WordNet:
        return self._load(WORDNET, WordNet, progress)

    def answerer(self, progress: Progress = quiet) -> Answerer:
        return self._load(ANSWERER, TransformersAnswerer, progress)

    def aligner(self, progress: Progress = quiet) -> Aligner:
        return self._load(ALIGNER, BertAligner, progress, _translators)

    def word_reader(self, model: Resource, progress: Progress = quiet) -> WordReader:
        return self._load(model, TransformersWordReader, progress, _translators)

    def translator(self, model: Resource, progress: Progress = quiet) -> Translator:
        def load(folder: Path) -> Translator:
            if not (copy := converted(folder, self.store.cache)).exists():
                progress(f"Preparing the {model.title} for its first use", 0, 0)
                convert(folder, copy)
            return CTranslator(folder, copy)

        return self._load(model, load, progress, _translators, bytes_per_weight=1)

    def _load[Model](
        self,
        resource: Resource,
        adapter: Callable[[Path], Model],
        progress: Progress,
        loaded: Loaded = _always,
        bytes_per_weight: int = 4,
    ) -> Model:
        folder = self.store.fetch(resource, progress)

        def load() -> Model:
            progress(f"Loading the {resource.title}", 0, 0)
            try:
                return adapter(folder)
            except InterruptedJobError, ModelUnavailableError:
                raise
            except Exception as error:  # each library has errors of its own for a bad file
                raise ModelUnavailableError(
                    f"The {resource.title} in {folder} cannot be loaded. If it was downloaded, "
                    f"delete that folder and try again. The cause: {error}"
                ) from error

        weights = max((file.stat().st_size for file in folder.iterdir()), default=0) // 4
        return loaded.get((adapter.__qualname__, folder), weights * bytes_per_weight, load)


@cache
def _examples(folder: Path) -> Library:
    return library_of(read_examples(folder), CREDIT)
