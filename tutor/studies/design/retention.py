"""The retention protocol of Lee, Sturgeon and Luo (2016), sections 4.2 and 4.4."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from tutor.studies.design.materials import Material, Place, TooFewItemsError, distinct

SESSIONS = 3
HUMAN = "human-written"
_SPARE_FAMILIES = 1_000  # for participants who have met some usages before


class Family(NamedTuple):
    number: int
    group: int | None
    difficulty: float
    has_parallels: bool  # a human-written item has none


class Outcome(NamedTuple):
    answer: int
    family: int
    is_correct: bool


class Planned(NamedTuple):
    family: int
    follows: Outcome | None = None


def parallel_sets(
    materials: Sequence[Material],
    humans: Sequence[Material],
    random: Random,
    *,
    length: int,
    groups: int,
    human_items: int,
) -> list[Place]:
    """Three sets, with one sentence of each usage in each. Set 1 is dealt into groups."""
    written = _human_written(humans, groups * human_items, random)
    sentences, usages = {m.fingerprint for m in written}, {m.usage for m in written}
    others = [m for m in materials if m.fingerprint not in sentences and m.usage not in usages]
    dealt = groups * (length - human_items)
    needed = max(dealt, SESSIONS * length - human_items)
    families = _families(others, needed, random)[: needed + _SPARE_FAMILIES]
    group_of = _deal([first for first, *_ in families[:dealt]], groups) | _deal(written, groups)
    places = [
        Place(each, each.usual_options, number, part, group_of.get(each.version), f"set {part}")
        for number, family in enumerate(families, 1)
        for part, each in enumerate(family, 1)
    ]
    return places + [
        Place(each, each.usual_options, number, 1, group_of[each.version], HUMAN)
        for number, each in enumerate(written, len(families) + 1)
    ]


def allot(
    families: Sequence[Family], met: Collection[int], group: int, length: int, random: Random
) -> list[int] | None:
    """A participant's families, `length` for each session. None if they have met too many.

    A family of their group that they have met gives way to the nearest in difficulty.
    """
    own = [each for each in families if each.group == group]
    spare = [f for f in families if f.group != group and f.has_parallels and f.number not in met]
    if len(spare) < (SESSIONS - 1) * length + sum(each.number in met for each in own):
        return None
    random.shuffle(spare)
    first = [_take_nearest(spare, each) if each.number in met else each for each in own]
    return [each.number for each in (first + spare)[: SESSIONS * length]]


def plan_session(
    earlier: Sequence[Sequence[Outcome]], new: Sequence[int], controls: int, random: Random
) -> list[Planned]:
    """Every mistake of the last session that was sat, some controls, and `new` for the rest.

    A usage that was answered before makes a poor control, and one that was missed the poorest.
    """
    *before, last = [each for each in earlier if each] or [[]]
    met = {each.family for session in before for each in session}
    missed = {each.family for session in before for each in session if not each.is_correct}
    right = [each for each in last if each.is_correct]
    right.sort(key=lambda each: (each.family in missed, each.family in met, random.random()))
    followed = [each for each in last if not each.is_correct] + right[:controls]
    planned = [Planned(each.family, each) for each in followed]
    planned += [Planned(family) for family in new[: len(new) - len(planned)]]
    random.shuffle(planned)
    return planned


def _reliable(materials: Sequence[Material], random: Random) -> list[Material]:
    """In random order, but with those that experts have graded first."""
    shuffled = sorted(materials, key=lambda each: (each.grade is None, random.random()))
    unreliable = {m.fingerprint for m in materials if not m.is_reliable(m.usual_options)}
    return distinct([each for each in shuffled if each.fingerprint not in unreliable])


def _human_written(materials: Sequence[Material], needed: int, random: Random) -> list[Material]:
    reliable = _reliable([each for each in materials if each.is_human_written], random)
    found = list({each.usage or each.fingerprint: each for each in reliable}.values())
    if len(found) < needed:
        raise TooFewItemsError(
            f"The groups need {needed} human-written items, each on a different usage, and that "
            f"bank has {len(found)} approved ones whose wrong options were typed in or imported."
        )
    return found[:needed]


def _families(materials: Sequence[Material], needed: int, random: Random) -> list[list[Material]]:
    by_usage = defaultdict(list)
    for each in _reliable([each for each in materials if each.usage], random):
        by_usage[each.usage].append(each)
    whole = [family[:SESSIONS] for family in by_usage.values() if len(family) >= SESSIONS]
    if len(whole) < needed:
        unreliable = sum(not each.is_reliable(each.usual_options) for each in materials)
        gaps = {
            "Usages with too few sentences": len(by_usage) - len(whole),
            "Items that experts found unreliable": unreliable,
        }
        raise TooFewItemsError(
            f"This protocol needs {needed} usages with {SESSIONS} different sentences each, and "
            f"these items have {len(whole)}. "
            + "".join(f"{gap}: {count}. " for gap, count in gaps.items() if count)
            + "Add items, or have fewer groups or shorter sessions."
        )
    return sorted(whole, key=lambda family: (family[0].grade is None, random.random()))


def _deal(materials: Sequence[Material], groups: int) -> dict[int, int]:
    """Each version's group. From the easiest to the hardest, they go 1 2 3 3 2 1 1 2 3."""
    turns = [*range(1, groups + 1), *range(groups, 0, -1)]
    ranked = sorted(materials, key=lambda each: (each.grade or 0, each.difficulty))
    return {each.version: turns[n % len(turns)] for n, each in enumerate(ranked)}


def _take_nearest(spare: list[Family], family: Family) -> Family:
    nearest = min(spare, key=lambda each: abs(each.difficulty - family.difficulty))
    spare.remove(nearest)
    return nearest
