"""The models that Clozewise downloads: what they are, where they come from, where they are kept."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, Protocol

from filelock import FileLock, Timeout

from generation.errors import ModelUnavailableError
from generation.language.stanza_parser import PROCESSORS, import_stanza
from generation.limits import MEGABYTE
from jobs.errors import InterruptedJobError

Progress = Callable[[str, int, int], None]  # what is happening, how much is done, of how much
_BytesProgress = Callable[[int, int], None]


def quiet(message: str, done: int, total: int) -> None:
    """A `Progress` for callers who want none."""


class Source(Protocol):
    site: str

    def locate(self, name: str, cache: Path) -> Path | None: ...

    def download(self, name: str, cache: Path, progress: _BytesProgress) -> None: ...


class CondaSpacyModel:
    """conda-forge's package of a spaCy pipeline. It needs no conda."""

    site = "conda-forge"

    def locate(self, name: str, cache: Path) -> Path | None:
        return cache / name if (cache / name).is_dir() else None

    def download(self, name: str, cache: Path, progress: _BytesProgress) -> None:
        with TemporaryDirectory(dir=cache) as folder:
            asyncio.run(self._unpack(f"spacy-model-{name} 3.8.*", Path(folder), progress))
            next(Path(folder).glob(f"site-packages/{name}/{name}-*")).rename(cache / name)

    async def _unpack(self, spec: str, folder: Path, progress: _BytesProgress) -> None:
        from rattler import Gateway, package_streaming
        from rattler.networking import Client

        gateway = Gateway(cache_dir=folder / "index")
        found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
        if not found[0]:
            raise LookupError(f"there is no package {spec}")
        record = max(found[0], key=lambda record: record.version)
        archive = folder / record.file_name
        with archive.open("wb") as file:

            def write(chunk: bytes) -> None:
                file.write(chunk)
                progress(file.tell(), record.size or 0)

            writer = SimpleNamespace(write=write)
            await package_streaming.download_to_writer(Client(), record.url, writer)
        sha256, _ = package_streaming.extract(archive, folder)
        if sha256 != record.sha256:
            raise ValueError("the download is damaged")


class HubModel:
    """A transformers model, kept in the Hugging Face cache that other programs share."""

    site = "Hugging Face"
    _WEIGHTS = "model.safetensors"
    _NEEDED = (_WEIGHTS, "config.json", "tokenizer.json")

    def locate(self, name: str, cache: Path) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        files = [try_to_load_from_cache(name, file) for file in self._NEEDED]
        return Path(str(files[0])).parent if all(isinstance(f, str) for f in files) else None

    def download(self, name: str, cache: Path, progress: _BytesProgress) -> None:
        from huggingface_hub import hf_hub_download, snapshot_download
        from tqdm.auto import tqdm

        class Silent(tqdm):  # type: ignore[type-arg]
            def __init__(self, *args: Any, **options: Any) -> None:
                options["disable"] = True
                super().__init__(*args, **options)

        class Reporting(Silent):
            def update(self, n: float | None = 1) -> None:
                self.n += n or 0
                progress(int(self.n), int(self.total or 0))

        snapshot_download(name, allow_patterns=["*.json", "*.txt"], tqdm_class=Silent)
        hf_hub_download(name, self._WEIGHTS, tqdm_class=Reporting)


class StanzaModels:
    site = "Stanza's site"

    def locate(self, name: str, cache: Path) -> Path | None:
        return cache / f"stanza-{name}" if (cache / f"stanza-{name}").is_dir() else None

    def download(self, name: str, cache: Path, progress: _BytesProgress) -> None:
        with TemporaryDirectory(dir=cache) as folder:
            unfinished = Path(folder, name)
            import_stanza().download(name, str(unfinished), processors=PROCESSORS, verbose=False)
            unfinished.rename(cache / f"stanza-{name}")


@dataclass(frozen=True)
class Resource:
    title: str
    setting: str  # the environment variable that names another model, or a local folder
    default: str
    source: Source


SPACY = Resource("English parser", "CLOZEWISE_SPACY_MODEL", "en_core_web_md", CondaSpacyModel())
STANZA = Resource("English parser", "CLOZEWISE_STANZA_MODEL", "en", StanzaModels())
MASKED_LM = Resource("language model", "CLOZEWISE_MASKED_LM", "FacebookAI/roberta-base", HubModel())
RESOURCES = (SPACY, STANZA, MASKED_LM)
PARSERS = {"spacy": SPACY, "stanza": STANZA}


@dataclass(frozen=True)
class ModelStore:
    cache: Path
    choices: Mapping[str, str] = field(default_factory=dict, hash=False)  # by setting
    parser: Resource = SPACY

    @property
    def needed(self) -> tuple[Resource, ...]:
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
        except (InterruptedJobError, ModelUnavailableError):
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
