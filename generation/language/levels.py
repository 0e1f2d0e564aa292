"""Grade a sentence from A1 to C2."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

from generation.language.sentence import Sentence, Token
from itembank.content import Level

type WordLevels = Mapping[str, int]  # a teacher's own levels, by lower-case word

_LEAST_ZIPF = {Level.A1: 5.2, Level.A2: 4.7, Level.B1: 4.2, Level.B2: 3.6, Level.C1: 3.0}
_SHORT = 12
_CLAUSES = frozenset({"acl", "advcl", "ccomp", "csubj", "pcomp", "relcl"})


@dataclass(frozen=True)
class Grader:
    weights: Mapping[str, float]
    word_list: WordLevels = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path, word_list: WordLevels) -> Grader:
        return cls(json.loads(path.read_text(encoding="utf-8")), word_list)

    def grade(self, sentence: Sentence) -> Level:
        """A word that the teacher has put at a level lifts its sentence at least that far."""
        estimate = sum(self.weights[name] * x for name, x in self.features(sentence).items())
        if sentence.word_count <= _SHORT:  # then only its words can make it hard
            estimate = min(estimate, self.by_hardest_word(sentence))
        listed = [self._listed(token) or 1 for token in _words(sentence)]
        return Level(min(Level.C2, max(round(estimate), *listed, 1)))

    def by_hardest_word(self, sentence: Sentence) -> Level:
        """The paper's measure: the teacher's list first, then the CEFR level, then frequency."""
        return Level(max(map(self._level, _words(sentence)), default=1))

    def features(self, sentence: Sentence) -> dict[str, float]:
        from wordfreq import zipf_frequency

        words = _words(sentence)
        levels = [*sorted(map(self._level, words), reverse=True), 1, 1, 1]
        # A listed word counts as common or rare as its level says, whatever its real frequency.
        zipfs = [
            _LEAST_ZIPF.get(Level(level), 2.5) + 0.3
            if (level := self._listed(word))
            else max(2.0, zipf_frequency(word.lemma, "en"))
            for word in words
        ]
        return {
            "constant": 1,
            "hardest word": levels[0],
            "second hardest": levels[1],
            "third hardest": levels[2],
            "mean level": fmean(levels),
            "rarity": math.sqrt(sum(max(0.0, 5.2 - zipf) for zipf in zipfs)),
            "length": math.log(sentence.word_count),
            "long words": math.sqrt(sum(len(word.text) >= 8 for word in words)),
            "clauses": sum(token.relation in _CLAUSES for token in sentence.tokens),
            "names": math.sqrt(sum(token.pos == "PROPN" for token in sentence.tokens)),
        }

    def _listed(self, token: Token) -> int | None:
        return self.word_list.get(token.lemma) or self.word_list.get(token.text.lower())

    def _level(self, token: Token) -> int:
        return self._listed(token) or general_level(token.lemma)


def _words(sentence: Sentence) -> list[Token]:
    return [t for t in sentence.tokens if t.text.isalpha() and t.pos not in {"PROPN", "X"}]


@lru_cache(maxsize=50_000)
def general_level(lemma: str) -> int:
    """Of its easiest use: "house" is an A1 word, though the verb is not."""
    from wordfreq import zipf_frequency

    if lemma.isascii() and (levels := _cefr().get_pos_level_dict_for_word(lemma, True, True)):
        return round(float(min(levels.values())))
    zipf = zipf_frequency(lemma, "en")
    return next((level for level, least in _LEAST_ZIPF.items() if zipf >= least), Level.C2)


@cache
def _cefr() -> Any:
    from cefrpy import CEFRAnalyzer

    return CEFRAnalyzer()
