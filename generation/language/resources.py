"""The models that Clozewise downloads: what they are, where they come from, where they are kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from generation.errors import ModelUnavailableError
from generation.language.progress import Progress
from generation.language.sources import CondaSpacyModel, HubModel, NltkCorpus, Source, StanzaModels
from generation.language.wordnet import SENSE_COUNTS
from generation.limits import MEGABYTE
from jobs.errors import InterruptedJobError


@dataclass(frozen=True)
class Resource:
    title: str
    setting: str  # the environment variable that names another model, or a local folder
    default: str
    source: Source


SPACY = Resource("English parser", "CLOZEWISE_SPACY_MODEL", "en_core_web_md", CondaSpacyModel())
STANZA = Resource("English parser", "CLOZEWISE_STANZA_MODEL", "en", StanzaModels())
MASKED_LM = Resource("language model", "CLOZEWISE_MASKED_LM", "FacebookAI/roberta-base", HubModel())
WORDNET = Resource("dictionary", "CLOZEWISE_WORDNET", "wordnet", NltkCorpus(SENSE_COUNTS))
TRANSLATOR = Resource(
    "general translator", "CLOZEWISE_TRANSLATOR", "google/flan-t5-base", HubModel()
)
ALIGNER = Resource(
    "word aligner", "CLOZEWISE_ALIGNER", "google-bert/bert-base-multilingual-cased", HubModel()
)
ANSWERER = Resource(
    "question answerer",
    "CLOZEWISE_ANSWERER",
    "distilbert/distilbert-base-cased-distilled-squad",
    HubModel(),
)
CHECKER = Resource("fact checker", "CLOZEWISE_CHECKER", "google/flan-t5-base", HubModel())
PARSERS = {"spacy": SPACY, "stanza": STANZA}


@dataclass(frozen=True)
class ModelStore:
    cache: Path
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)  # by setting
    parser: Resource = SPACY

    @property
    def needed(self) -> tuple[Resource, ...]:
        """By every kind of item."""
        return self.parser, MASKED_LM

    def name_of(self, resource: Resource) -> str:
        return self.choices.get(resource.setting) or resource.default

    def locate(self, resource: Resource) -> Path | None:
        if folder := self._own_folder(resource):
            return folder if folder.is_dir() else None
        return resource.source.locate(self.name_of(resource), self.cache)

    def fetch(self, resource: Resource, progress: Progress) -> Path:
        """The model's folder, after a download if this is its first use."""
        if folder := self.locate(resource):
            return folder
        if folder := self._own_folder(resource):
            raise ModelUnavailableError(f"{resource.setting} names {folder}, which is no folder.")
        try:
            self._download(resource, progress)
            if folder := self.locate(resource):
                return folder
            raise LookupError("some of its files are missing")
        except InterruptedJobError, ModelUnavailableError:
            raise
        except Exception as error:  # each client has errors of its own for a failed network
            raise ModelUnavailableError(
                f"The {resource.title} ({self.name_of(resource)}) could not be downloaded from "
                f"{resource.source.site}. Connect the server to the internet and try again, or "
                f"set {resource.setting} to a folder that holds the model. "
                f"The cause: {str(error).partition(chr(10))[0]}"
            ) from error

    def _own_folder(self, resource: Resource) -> Path | None:
        name = self.name_of(resource)
        return Path(name).expanduser() if name.startswith(("/", ".", "~")) else None

    def _download(self, resource: Resource, progress: Progress) -> None:
        def report(done: int, total: int) -> None:
            size = f"{done // MEGABYTE} of {total // MEGABYTE} MB"
            progress(f"Downloading the {resource.title}: {size}", done, total)

        self.cache.mkdir(parents=True, exist_ok=True)
        while True:
            try:
                with FileLock(self.cache / f"{resource.setting}.lock", timeout=0.5):
                    if not self.locate(resource):
                        progress(f"Downloading the {resource.title}", 0, 0)
                        resource.source.download(self.name_of(resource), self.cache, report)
                    return
            except Timeout:
                progress(f"Waiting for the {resource.title} to download", 0, 0)
