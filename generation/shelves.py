"""Where an installation keeps its models and tables, and how they are loaded when needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from generation.corpora.counts import Counts
from generation.corpora.table import SUFFIX
from generation.errors import ModelUnavailableError
from generation.language.resources import (
    MASKED_LM,
    SPACY,
    STANZA,
    ModelStore,
    Progress,
    Resource,
    quiet,
)
from generation.language.sentence import Parser
from generation.language.spacy_parser import SpacyParser
from generation.language.stanza_parser import StanzaParser
from itembank.confusions import Confusions

if TYPE_CHECKING:
    from generation.language.masked_lm import MaskedLM

Model = TypeVar("Model")

_loaded: dict[tuple[object, Path], object] = {}  # a worker keeps its models between jobs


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

    def counts(self) -> Counts:
        return Counts([self.shipped_counts, *sorted(self.corpora.glob(f"*{SUFFIX}"))])

    def parser(self, progress: Progress = quiet) -> Parser:
        if self.store.parser is STANZA:
            return self._load(STANZA, StanzaParser, progress)
        return self._load(SPACY, SpacyParser, progress)

    def masked_lm(self, progress: Progress = quiet) -> "MaskedLM":
        from generation.language.masked_lm import TransformersMaskedLM

        return self._load(MASKED_LM, TransformersMaskedLM, progress)

    def _load(
        self, resource: Resource, adapter: Callable[[Path], Model], progress: Progress
    ) -> Model:
        folder = self.store.fetch(resource, progress)
        if (adapter, folder) not in _loaded:
            progress(f"Loading the {resource.title}", 0, 0)
            try:
                _loaded[adapter, folder] = adapter(folder)
            except ModelUnavailableError:
                raise
            except Exception as error:  # each library has errors of its own for a bad file
                raise ModelUnavailableError(
                    f"The {resource.title} in {folder} cannot be loaded. If it was downloaded, "
                    f"delete that folder and try again. The cause: {error}"
                ) from error
        return cast(Model, _loaded[adapter, folder])
