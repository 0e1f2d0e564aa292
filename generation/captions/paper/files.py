"""Tensors and their description in one safetensors file, which is never seen half written."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from generation.errors import ModelUnavailableError
from generation.replacing import replacing

_FORMAT = "clozewise-captioner-1"


def write_tensors(path: Path, tensors: Mapping[str, Tensor], about: Mapping[str, Any]) -> None:
    with replacing(path) as unfinished, unfinished.open("wb") as file:
        file.write(save(dict(tensors), {_FORMAT: json.dumps(about)}))
        file.flush()
        os.fsync(file.fileno())


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as file:
            names = file.keys()
            about = json.loads((file.metadata() or {})[_FORMAT])
            return {name: file.get_tensor(name).clone() for name in names}, about
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise ModelUnavailableError(
            f"The captioner's file {path.name} is missing or damaged. Train the captioner again."
        ) from error
