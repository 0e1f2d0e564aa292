"""Keep models in memory between jobs, within a bound."""

import gc
import math
from collections.abc import Callable, Hashable
from typing import cast


class Loaded:
    def __init__(self, most_bytes: float = math.inf) -> None:
        self._most_bytes = most_bytes
        self._models: dict[Hashable, tuple[object, int]] = {}  # the longest unused first

    def get[Model](self, name: Hashable, size: int, load: Callable[[], Model]) -> Model:
        """Room is made before the model is loaded. Callers must not hold on to it."""
        if name not in self._models:
            while self._models and size + self._bytes() > self._most_bytes:
                del self._models[next(iter(self._models))]
                gc.collect()  # a model that refers to itself is freed only so
            self._models[name] = load(), size
        self._models[name] = self._models.pop(name)
        return cast(Model, self._models[name][0])

    def _bytes(self) -> int:
        return sum(size for _, size in self._models.values())
