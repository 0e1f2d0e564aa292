"""The places that models are downloaded from."""

import asyncio
import hashlib
import shutil
import tarfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, Protocol

from generation.language.stanza_parser import PROCESSORS, import_stanza

type BytesProgress = Callable[[int, int], None]

_DAY_SECONDS = 24 * 60 * 60


class Source(Protocol):
    @property
    def site(self) -> str: ...

    def locate(self, name: str, cache: Path) -> Path | None: ...

    def download(self, name: str, cache: Path, progress: BytesProgress) -> None: ...


class CondaSpacyModel:
    """conda-forge's package of a spaCy pipeline. It needs no conda."""

    site = "conda-forge"

    def locate(self, name: str, cache: Path) -> Path | None:
        return _if_there(cache / name)

    def download(self, name: str, cache: Path, progress: BytesProgress) -> None:
        from rattler import package_streaming

        with TemporaryDirectory(dir=cache) as temporary:
            folder = Path(temporary)
            archive = _conda_package(f"spacy-model-{name} 3.8.*", "noarch", folder, progress)
            package_streaming.extract(archive, folder)
            next(folder.glob(f"site-packages/{name}/{name}-*")).rename(cache / name)


@dataclass(frozen=True)
class NltkCorpus:
    """NLTK's own downloads are small. Where they are blocked, conda-forge has all of its data."""

    extra: PurePosixPath  # a file of another corpus, which is kept with this one
    site = "NLTK's site or conda-forge"

    def locate(self, name: str, cache: Path) -> Path | None:
        return _if_there(cache / name)

    def download(self, name: str, cache: Path, progress: BytesProgress) -> None:
        from nltk.downloader import Downloader, ErrorMessage

        with TemporaryDirectory(dir=cache) as temporary:
            folder, corpora = Path(temporary), [name, self.extra.parent.name]
            messages = Downloader(download_dir=temporary).incr_download(corpora, temporary)
            if any(isinstance(message, ErrorMessage) for message in messages):
                self._from_conda(name, folder, progress)
            else:
                for corpus in corpora:
                    shutil.unpack_archive(folder / "corpora" / f"{corpus}.zip", folder)
                shutil.move(folder / self.extra, folder / name)
            for file in (folder / name).iterdir():
                file.chmod(0o644)  # NLTK refuses a file that others may write
            (folder / name).rename(cache / name)

    def _from_conda(self, name: str, folder: Path, progress: BytesProgress) -> None:
        archive = _conda_package("nltk_data ==2022.05.27", "linux-64", folder, progress)
        (folder / name).mkdir()
        with archive.open("rb") as packed, tarfile.open(fileobj=packed, mode="r|bz2") as files:
            for member in files:
                progress(packed.tell(), archive.stat().st_size)
                path = PurePosixPath(member.name)
                is_wanted = path.parent.match(f"corpora/{name}") or path.match(str(self.extra))
                if is_wanted and (file := files.extractfile(member)):
                    (folder / name / path.name).write_bytes(file.read())


@dataclass(frozen=True)
class HubModel:
    """A transformers model, kept in the Hugging Face cache that other programs share."""

    weights: str = "model.safetensors"
    tokenizer: tuple[str, ...] = ("tokenizer.json",)
    site = "Hugging Face"

    def locate(self, name: str, cache: Path) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        needed = (self.weights, "config.json", *self.tokenizer)
        files = [try_to_load_from_cache(name, file) for file in needed]
        return Path(str(files[0])).parent if all(isinstance(f, str) for f in files) else None

    def download(self, name: str, cache: Path, progress: BytesProgress) -> None:
        from huggingface_hub import constants, hf_hub_download, snapshot_download
        from tqdm.auto import tqdm

        class Silent(tqdm):  # type: ignore[type-arg]
            def __init__(self, *args: Any, **options: Any) -> None:
                options["disable"] = True
                super().__init__(*args, **options)

        class Reporting(Silent):
            def update(self, n: float | None = 1) -> None:
                self.n += n or 0
                progress(int(self.n), int(self.total or 0))

        # HF_HUB_ETAG_TIMEOUT may be set to years, to mean never. Connecting fails over 24 days.
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _DAY_SECONDS)
        small_files = ["*.json", "*.txt", *self.tokenizer]
        snapshot_download(name, allow_patterns=small_files, tqdm_class=Silent)
        hf_hub_download(name, self.weights, tqdm_class=Reporting)


class StanzaModels:
    site = "Stanza's site"

    def locate(self, name: str, cache: Path) -> Path | None:
        return _if_there(cache / f"stanza-{name}")

    def download(self, name: str, cache: Path, progress: BytesProgress) -> None:
        with TemporaryDirectory(dir=cache) as folder:
            unfinished = Path(folder, name)
            import_stanza().download(name, str(unfinished), processors=PROCESSORS, verbose=False)
            unfinished.rename(cache / f"stanza-{name}")


def _if_there(folder: Path) -> Path | None:
    return folder if folder.is_dir() else None


def _conda_package(spec: str, platform: Any, folder: Path, progress: BytesProgress) -> Path:
    from rattler import Gateway, package_streaming
    from rattler.networking import Client

    async def download() -> Path:
        gateway = Gateway(cache_dir=folder / "index")
        found = await gateway.query(["conda-forge"], [platform], [spec], recursive=False)
        if not found[0]:
            raise LookupError(f"there is no package {spec}")
        record = max(found[0], key=lambda record: record.version)
        digest = hashlib.sha256()
        with (folder / record.file_name).open("wb") as file:

            def write(chunk: bytes) -> None:
                file.write(chunk)
                digest.update(chunk)
                progress(file.tell(), record.size or 0)

            writer = SimpleNamespace(write=write)
            await package_streaming.download_to_writer(Client(), record.url, writer)
        if digest.digest() != record.sha256:
            raise ValueError("the download is damaged")
        return folder / record.file_name

    return asyncio.run(download())
