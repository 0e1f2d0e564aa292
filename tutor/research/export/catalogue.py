"""What an answer's row says of its item. Each version is read once, and kept in a compact form."""

from collections.abc import Sequence

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from tutor.research.export.columns import Column, as_json, in_batches, joined, mapped, taken
from tutor.research.export.items import StoredOptions, read_versions


class Catalogue:
    def __init__(self) -> None:
        self._versions = _read([])

    def describe(self, versions: Column, option_ids: Column) -> dict[str, Column]:
        """With the texts of the options that were shown, as JSON."""
        unknown = versions.filter(pc.invert(pc.is_in(versions, self._versions["version_id"])))
        if new := [_read(ids) for ids in in_batches(pc.unique(unknown).to_pylist())]:
            self._versions = {
                name: pa.concat_arrays([column, *(each[name] for each in new)])
                for name, column in self._versions.items()
            }
        found = taken(self._versions, pc.index_in(versions, self._versions["version_id"]))
        shown = mapped(option_ids, orjson.loads, pa.list_(pa.int32()))
        return found | {"options": _texts(shown, found.pop("texts_by_id"))}


def _read(ids: Sequence[int]) -> dict[str, Column]:
    found, options = read_versions(ids)
    return found | {"texts_by_id": pa.array(map(_by_id, options), pa.list_(pa.string()))}


def _by_id(options: StoredOptions) -> list[str | None]:
    texts = {option["id"]: as_json(option["text"]) for option in options}
    return list(map(texts.get, range(max(texts, default=0) + 1)))


def _texts(shown: Column, texts_by_id: Column) -> Column:
    starts = np.repeat(texts_by_id.offsets.to_numpy()[:-1], shown.value_lengths().to_numpy())
    texts = texts_by_id.values.take(starts + shown.values.to_numpy())
    return joined("[", pc.binary_join(pa.ListArray.from_arrays(shown.offsets, texts), ","), "]")
