"""Where wrong options come from. A source is named as in "method:error" or "language:zh"."""

from collections.abc import Iterable, Iterator
from typing import Any

from itembank.confusions import Confusions
from itembank.content import Option
from tutor.studies.design.materials import Material, is_human_written

TEACHER = "teacher"


def options_from(source: str, material: Material, confusions: Confusions) -> list[Option]:
    """The source's best first. Only approved options count, so none is a second right answer."""
    kind, _, name = source.partition(":")
    if kind == "bank":
        return material.wrong if material.bank == int(name) else []
    found = [option for option in material.wrong if source in sources_of(option)]
    if kind != "language" or not material.words:
        return found
    # As in practice: what tempts its speakers comes first, and the usual options fill the rest.
    tempts = confusions.particular_to(name, material.words)
    appeal = {each.id: (tempts[each.text.lower()], each in found) for each in material.wrong}
    is_particular = any(map(any, appeal.values()))
    return sorted(material.wrong, key=lambda o: appeal[o.id], reverse=True) if is_particular else []


def sources_of(option: Option) -> Iterator[str]:
    """Those that it records itself."""
    if is_human_written(option):
        yield TEACHER
        return
    for method in option.methods:
        evidence: dict[str, Any] = option.evidence.get(method, {})
        yield f"method:{method}"
        yield from (f"pivot:{code}" for code in evidence.get("pivots", ()))
        if language := evidence.get("language"):
            yield f"language:{language}"


def sources_among(materials: Iterable[Material]) -> set[str]:
    return {source for each in materials for option in each.wrong for source in sources_of(option)}
