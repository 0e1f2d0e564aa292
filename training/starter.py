"""Propose options for the starter items that have none: `python -m training.starter`.

Read each one before it ships, and take out any option that is right too.
"""

import json
import re

from clozewise import environment
from generation.corpora.counts import Counts
from generation.language.masked_lm import Slot
from generation.prepositions.drafting import best_safe
from generation.prepositions.toolkit import load_drafter
from itembank.starter_files import MARKED_KEY
from training.labelled import parse_slots

_PROPOSED = 5  # the first three are shown, and the others are spares
_UNFILLED = re.compile(r'text = (".*"), wrong = ""')


def main() -> None:
    shelves = environment.shelves()
    chooser = load_drafter(shelves, counts=Counts([shelves.shipped_counts])).chooser
    for path in sorted(shelves.fixtures.glob("starter/*.toml")):
        source = path.read_text(encoding="utf-8")
        unfilled = list(_UNFILLED.finditer(source))
        slots = [Slot(*MARKED_KEY.split(json.loads(match[1]))) for match in unfilled]
        parsed = zip(unfilled, parse_slots(slots, shelves.parser()), strict=True)
        gaps = {match[0]: gap for match, gap in parsed if gap}
        for entry, pool in zip(gaps, chooser.pools(list(gaps.values())), strict=True):
            options = " ".join(candidate.text for candidate in best_safe(pool, _PROPOSED))
            source = source.replace(entry, f'{entry.removesuffix(chr(34))}{options}"')
        path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
