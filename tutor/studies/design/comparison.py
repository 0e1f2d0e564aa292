"""Two versions of a test that differ in their wrong options: the round-trip paper's section 6."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from itembank.confusions import Confusions
from itembank.content import Option
from tutor.studies.design.materials import Material, Place, TooFewItemsError
from tutor.studies.design.sources import options_from

WARM_UP = "warm-up"
VERSIONS = 2


class _Offer(NamedTuple):
    material: Material
    wrong: list[Option]

    def texts(self, count: int) -> set[str]:
        return {option.text.casefold() for option in self.wrong[:count]}


def paired_items(
    materials: Sequence[Material],
    sources: Sequence[str],
    confusions: Confusions,
    random: Random,
    *,
    length: int,
    warm_ups: int,
    wrong_options: int,
) -> list[Place]:
    """Each sentence with each source's options, in the order shown. The warm-ups come first."""
    copies = defaultdict(list)
    for each in materials:
        copies[each.fingerprint, each.stem].append(each)
    offers = [[_best(alike, source, confusions) for source in sources] for alike in copies.values()]
    random.shuffle(offers)
    usable = _usable(offers, wrong_options)
    if len(usable) < length:
        found = (f"{len(_usable(offers, n))} with {n}" for n in range(wrong_options, 0, -1))
        raise TooFewItemsError(
            f"The test needs {length} sentences, on different usages, to which the two sources "
            f"give different sets of {wrong_options} approved wrong options. These items have "
            f"{', '.join(found)}."
        )
    places = []
    for family, pair in enumerate(usable[:length], 1):
        at = random.randint(0, wrong_options)
        for part, (source, (material, offered)) in enumerate(zip(sources, pair, strict=True), 1):
            wrong = random.sample(offered[:wrong_options], wrong_options)
            options = [*wrong[:at], material.key, *wrong[at:]]
            condition = WARM_UP if family <= warm_ups else source
            places.append(Place(material, options, family, part, condition=condition))
    return places


def plan_test(length: int, warm_ups: int, group: int, random: Random) -> list[tuple[int, int]]:
    """Each family and part. What one group gets from one source, the other gets from the other."""
    counted = random.sample(range(warm_ups + 1, length + 1), length - warm_ups)
    return [(n, (n + group) % VERSIONS + 1) for n in [*range(1, warm_ups + 1), *counted]]


def _best(alike: Sequence[Material], source: str, confusions: Confusions) -> _Offer:
    """A sentence may be in several banks. An option that may be right in any is left out."""
    disputed = {o.text for each in alike for o in each.options if o.id in each.disputed}
    doubtful = disputed | {o.text for each in alike for o in each.options if o.is_accepted}

    def offer(material: Material) -> _Offer:
        found = [] if material.key.text in disputed else options_from(source, material, confusions)
        return _Offer(material, [o for o in found if o.text not in doubtful])

    return max(map(offer, alike), key=lambda each: len(each.wrong))


def _usable(offers: Sequence[Sequence[_Offer]], count: int) -> list[Sequence[_Offer]]:
    differing = [
        (a, b)
        for a, b in offers
        if min(len(a.wrong), len(b.wrong)) >= count and a.texts(count) != b.texts(count)
    ]
    return list({a.material.usage or a.material.fingerprint: (a, b) for a, b in differing}.values())
