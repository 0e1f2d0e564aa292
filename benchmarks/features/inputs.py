"""Real text for the features' inputs, drawn by a seed."""

import re
from functools import cached_property
from itertools import chain
from pathlib import Path
from random import Random

from benchmarks.texts import corpus_lines, first_words
from itembank.content import GAP, fingerprint

_LONGEST_STEM = 90  # as Kahoot takes


class Inputs:
    def __init__(self, data: Path, seed: int) -> None:
        self.data, self._seed, self.random = data, seed, Random(seed)

    def begin(self, feature: str) -> None:
        """A feature has the same input whichever others are run, and none that another has met."""
        self.random.seed(f"{self._seed} {feature}")

    def text(self, words: int) -> str:
        """Paragraphs that follow one another in Wikipedia, up to the end of a sentence."""
        start = self.random.randrange(len(self._paragraphs))
        paragraphs = chain(self._paragraphs[start:], self._paragraphs[:start])
        return first_words(
            (
                sentence
                for each in paragraphs
                for sentence in re.split(r"(?<=\. )", each)
                if sentence
            ),
            words,
        )

    def stems(self, count: int, key: str) -> list[str]:
        """Different sentences of Tatoeba, each with a gap for `key`."""
        word = f" {key} "
        having = [each for each in self._sentences if word in each and len(each) <= _LONGEST_STEM]
        drawn = (
            each.replace(word, f" {GAP} ", 1) for each in self.random.sample(having, 2 * count)
        )
        return list({fingerprint(stem): stem for stem in drawn}.values())[:count]

    def names(self, count: int) -> list[str]:
        found = re.findall(r"(?<=[a-z] )[A-Z][a-z]+ [A-Z][a-z]+", self.text(500 * count))
        return self.random.sample(sorted(set(found)), count)

    @cached_property
    def _paragraphs(self) -> list[str]:
        return list(corpus_lines(self.data, "wikipedia"))

    @cached_property
    def _sentences(self) -> list[str]:
        return [line.strip() for line in corpus_lines(self.data, "tatoeba")]
