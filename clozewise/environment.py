"""What the operator has configured. Reading it changes nothing and needs no Django."""

import ipaddress
import os
import re
from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_cache_path, user_data_path

from generation.language.resources import PARSERS, ModelStore
from generation.limits import Limits
from generation.shelves import Shelves
from jobs.errors import ReadableError

_PACKAGE = Path(__file__).resolve().parent
_ADDRESS = re.compile(r"https?://([\w-]+(\.[\w-]+)*|\[[0-9a-f:]+\])(:\d+)?")
_USUAL_PORTS = {"http": 80, "https": 443}


def shipped(name: str) -> Path:
    """A folder such as `templates`: inside the package in a wheel, else beside it."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def data_folder() -> Path:
    return _folder("CLOZEWISE_DATA", user_data_path("clozewise"))


def model_store() -> ModelStore:
    choices = {name: value for name, value in os.environ.items() if name.startswith("CLOZEWISE_")}
    parser = _choice("CLOZEWISE_PARSER", PARSERS, "spacy")
    cache = _folder("CLOZEWISE_CACHE", user_cache_path("clozewise"))
    return ModelStore(cache, choices, PARSERS[parser])


def shelves() -> Shelves:
    return Shelves(model_store(), shipped("fixtures"), data_folder() / "corpora")


def limits() -> Limits:
    return Limits(
        **{
            limit.name: number(f"CLOZEWISE_MAX_{limit.name.upper()}", getattr(Limits, limit.name))
            for limit in fields(Limits)
        }
    )


def public_address() -> str:
    """Empty, or written as a browser writes an origin, which forms are checked against."""
    address = os.environ.get("CLOZEWISE_ADDRESS", "").strip().lower().rstrip("/")
    try:
        return address and _origin(address)
    except ValueError:
        raise ReadableError(
            "CLOZEWISE_ADDRESS must be http:// or https://, a host name and perhaps a port, "
            "with nothing after them, as in https://english.school.example."
        ) from None


def proxies() -> list[str]:
    """The addresses and networks whose word is taken for where a request came from."""
    named = listed("CLOZEWISE_PROXIES")
    if not named and public_address().startswith("https:"):
        return ["127.0.0.1", "::1"]
    try:
        return [str(ipaddress.ip_network(each)) for each in named]
    except ValueError as error:
        raise ReadableError(
            "CLOZEWISE_PROXIES must list addresses or networks, as in 10.0.0.2,172.16.0.0/12: "
            f"{error}."
        ) from None


def log_level() -> str:
    return _choice("CLOZEWISE_LOG_LEVEL", ("debug", "info", "warning", "error"), "info").upper()


def listed(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def number(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or not int(value):
        raise ReadableError(f"{name} must be a whole number above zero, not {value!r}.")
    return int(value)


def _choice(name: str, choices: Collection[str], default: str) -> str:
    value = os.environ.get(name, "").lower() or default
    if value not in choices:
        raise ReadableError(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value


def _origin(address: str) -> str:
    parts = urlsplit(address)
    if not _ADDRESS.fullmatch(address) or parts.port == 0:
        raise ValueError(address)
    name = (parts.hostname or "").encode("idna").decode()
    host = f"[{name}]" if ":" in name else name
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def _folder(name: str, default: Path) -> Path:
    return Path(os.environ.get(name) or default).expanduser().resolve()
