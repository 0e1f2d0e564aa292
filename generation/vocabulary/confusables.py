"""Groups of words that learners mix up, such as "borrow", "lend" and "hire"."""

from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

type Confusables = dict[tuple[str, str], Counter[str]]  # by part of speech and lemma: groups shared


@cache
def load_confusables(path: Path) -> Confusables:
    found: Confusables = defaultdict(Counter)
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            pos, *words = line.split()
            for word in words:
                found[pos, word].update(words)
    return dict(found)
