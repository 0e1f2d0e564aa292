"""Fixed patterns ("depend on something") and phrases ("on purpose"), and where they occur."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from itembank.explaining.forms import Forms
from itembank.explaining.parts import Highlighted, Mistake
from itembank.explaining.senses import Classes
from itembank.files.tsv import read_tsv

OF_TIME_AND_PLACE = ("in", "on", "at")  # so they can follow any word, and not belong to it

_POS_BY_FIRST_WORD = {"be": "ADJ", "a": "NOUN", "an": "NOUN", "the": "NOUN"}
_OBJECTS = ("someone", "something")
_PRONOUNS = frozenset(
    "me you him her it us them myself yourself himself herself itself ourselves themselves".split()
)
_BEFORE_A_VERB = frozenset(
    """i you he she it we they who which to not never always often also still just then please
    will would can could may might must should shall cannot do does did let's people very so too
    """.split()
)
_ADVERBS = frozenset("more less only hard much back again together everywhere".split())
_LONGEST_OBJECT = 6


@dataclass(frozen=True)
class Fixed:
    pattern: Highlighted
    meaning: str
    example: str
    pos: str  # of its first word; empty for a phrase, which starts with its preposition
    words: tuple[str, ...]  # before the preposition, or after it in a phrase
    takes_object: bool = False  # as in "accuse someone of something"

    @classmethod
    def parse(cls, row: dict[str, str]) -> Fixed:
        pattern = Highlighted.parse(row["pattern"])
        texts, words = (pattern, row["meaning"], row["example"]), pattern.before.split()
        if not words:
            return cls(*texts, "", tuple(pattern.after.split()))
        if words[0] in _POS_BY_FIRST_WORD:
            return cls(*texts, _POS_BY_FIRST_WORD[words[0]], tuple(words[1:]))
        own = tuple(word for word in words if word not in _OBJECTS)
        return cls(*texts, "VERB", own, takes_object=words[-1] in _OBJECTS)


class Patterns:
    def __init__(self, path: Path, forms: Forms, classes: Classes) -> None:
        self._forms = forms
        self._boundary = classes.compile(r"{boundary}|\W|\w+(?:ed|ly)")
        self._determiner = classes.compile("{determiner}")
        self.by_key: dict[str, list[Fixed]] = defaultdict(list)
        for fixed in map(Fixed.parse, read_tsv(path)):
            self.by_key[fixed.pattern.key].append(fixed)

    def phrase(self, mistake: Mistake) -> Fixed | None:
        """The one that the key begins."""
        phrases = (each for each in self.by_key.get(mistake.key.lower(), ()) if not each.pos)
        return next((each for each in phrases if self._follows(each, mistake.words_after)), None)

    def governing(self, mistake: Mistake) -> Fixed | None:
        """The longest one that the key surely completes."""
        found = [
            fixed
            for fixed, place in self._heads(mistake)
            if self._is_attached(fixed, place, mistake) and self._is_used_so(fixed, place, mistake)
        ]
        return max(found, key=lambda each: len(each.words), default=None)

    def may_govern(self, mistake: Mistake) -> bool:
        return any(self._heads(mistake))

    def rival(self, fixed: Fixed, preposition: str) -> Fixed | None:
        """The same words with another preposition: "look for" beside "look at"."""
        others = self.by_key.get(preposition, ())
        return next((o for o in others if (o.words, o.pos) == (fixed.words, fixed.pos)), None)

    def _follows(self, phrase: Fixed, words: Sequence[str]) -> bool:
        """Neither "in time of war" nor "by chance meetings" has the phrase."""
        length = len(phrase.words)
        if tuple(words[:length]) != phrase.words:
            return False
        next_ = words[length] if len(words) > length else "."
        return phrase.words[-1] == "of" or (next_ != "of" and bool(self._boundary.fullmatch(next_)))

    def _heads(self, mistake: Mistake) -> Iterator[tuple[Fixed, int]]:
        """The key's patterns whose words come shortly before the gap, and where they start."""
        words = mistake.words_before
        for fixed in self.by_key.get(mistake.key.lower(), ()):
            if not fixed.pos:
                continue
            head, *rest = fixed.words
            last = len(words) - len(fixed.words)
            reach = _LONGEST_OBJECT if fixed.takes_object else 1
            for place in range(max(0, last - reach), last + 1):
                word, following = words[place], words[place + 1 : place + len(fixed.words)]
                is_head = word == head or head in self._forms.lemmas(word, fixed.pos)
                if is_head and following == rest:
                    yield fixed, place

    def _is_attached(self, fixed: Fixed, place: int, mistake: Mistake) -> bool:
        between = mistake.words_before[place + len(fixed.words) :]
        if all(word in _ADVERBS or word.endswith("ly") for word in between):
            return fixed.pos == "VERB" or not between  # "depends largely on"
        if not fixed.takes_object:
            return False
        # Past a longer object than a pronoun, only a parser can tell whose the preposition is.
        is_parsed = mistake.usage is not None and mistake.usage.head == fixed.words[0]
        return is_parsed or (len(between) == 1 and between[0] in _PRONOUNS)

    def _is_used_so(self, fixed: Fixed, place: int, mistake: Mistake) -> bool:
        """No pattern is in "the results in Spain", "prices rise in May" or "a patient with flu"."""
        word, previous = mistake.words_before[place], ["", *mistake.words_before][place]
        other = "VERB" if fixed.pos == "NOUN" else "NOUN"
        if len(fixed.words) > 1 or not self._forms.lemmas(word, other):
            return True
        if previous in _BEFORE_A_VERB or previous.endswith(("n't", "'ll", "ly")):
            return fixed.pos != "NOUN"
        if self._determiner.fullmatch(previous) or self._forms.lemmas(previous, "ADJ"):
            return fixed.pos == "NOUN"
        is_after_plural = any(each != previous for each in self._forms.lemmas(previous, "NOUN"))
        if fixed.pos == "VERB" and word == fixed.words[0] and (is_after_plural or not previous):
            return True  # "Look at me", "owls feed on mice"
        return fixed.pos == "ADJ" or fixed.pattern.key not in OF_TIME_AND_PLACE
