"""The recipe of Palma Gomez, Panda, Flor and Rozovskaya (2023), as published in its section 4."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generation.drafts import Candidate
from generation.language.aligner import Aligner
from generation.language.masked_lm import Slot
from generation.language.pivots import Route
from generation.language.sentence import Parser, token_at
from generation.language.translation import Translator
from generation.language.wordnet import WordNet
from generation.vocabulary.candidates import POOL
from generation.vocabulary.forms import lemmas_of
from generation.vocabulary.gaps import WordGap
from generation.vocabulary.options import Choice
from generation.vocabulary.predictions import Prediction
from generation.vocabulary.round_trip import RoundTrip, Substitutes, sound
from generation.vocabulary.source_names import Source
from generation.vocabulary.sources import trip_evidence
from jobs.errors import ReadableError

_TOKEN = re.compile(r"\w+(?:['’-]\w+)*|[^\w\s]")
_WIDEST_BEAM = 40
_MOST_TRIPS = 900


class Recipe(NamedTuple):
    """How many hypotheses are made each way. More than a beam can hold are sampled."""

    there: int = 30
    back: int = 30

    @classmethod
    def parse(cls, text: str) -> Recipe:
        match = re.fullmatch(r"([1-9]\d{0,3})\.([1-9]\d{0,3})", text.strip())
        if not match or int(match[1]) * int(match[2]) > _MOST_TRIPS:
            raise ReadableError(
                f"“{text}” is not a recipe. Give two counts that multiply to at most "
                f"{_MOST_TRIPS}, such as 30.30, 900.1 or 1.900."
            )
        return cls(int(match[1]), int(match[2]))


@dataclass(frozen=True)
class FullRoundTrip:
    pivot: str
    model: str
    route: Route
    recipe: Recipe
    there: Callable[[], Translator]
    back: Callable[[], Translator]
    aligner: Callable[[], Aligner]

    def substitutes(self, slots: Sequence[Slot]) -> list[Substitutes]:
        """Each word's share of the round trips."""
        return [self._substitutes(slot) for slot in slots]

    def _substitutes(self, slot: Slot) -> Substitutes:
        sentence, (n, m) = "".join(slot), self.recipe
        prompted = [self.route.there.prompt + sentence]
        (hypotheses,) = self.there().translate(prompted, n, n > _WIDEST_BEAM)
        prompted = [self.route.back.prompt + each for each in sound(hypotheses, sentence)]
        returned = Counter(
            each for group in self.back().translate(prompted, m, m > _WIDEST_BEAM) for each in group
        )
        before = _TOKEN.findall(slot.before)
        words = [*before, slot.word, *_TOKEN.findall(slot.after)]
        others = [_TOKEN.findall(each) or ["."] for each in returned]
        aligned = self.aligner().counterparts(words, len(before), others)
        shares: Substitutes = defaultdict(float)
        for word, count in zip(aligned, returned.values(), strict=True):
            if word and word.isalpha():
                shares[word.lower()] += count / returned.total()
        return dict(shares)


@dataclass(frozen=True)
class PaperChooser:
    """The union over pivots, filtered by tag and by WordNet's synonyms. It has no veto."""

    trips: Sequence[RoundTrip]
    parser: Parser
    wordnet: WordNet

    def choose(self, predictions: Sequence[Prediction]) -> list[Choice]:
        slots = [prediction.gap.slot for prediction in predictions]
        found = {trip: trip.substitutes(slots) for trip in self.trips}
        return [
            self._choice(prediction.gap, {trip: each[index] for trip, each in found.items()})
            for index, prediction in enumerate(predictions)
        ]

    def _choice(self, gap: WordGap, by_trip: dict[RoundTrip, Substitutes]) -> Choice:
        union: Counter[str] = Counter()
        for substitutes in by_trip.values():
            union.update(substitutes)
        synonyms = self.wordnet.synonyms(gap.lemma, gap.pos)
        pool = []
        for word in self._of_the_keys_tag(gap, [w for w, _ in union.most_common() if w != gap.key]):
            trips = {trip: each[word] for trip, each in by_trip.items() if word in each}
            is_synonym = bool(synonyms & {word, *lemmas_of(word, gap.pos)})
            evidence = {Source.ROUND_TRIP.value: trip_evidence(trips)}
            share = union[word] / len(by_trip)
            text = gap.slot.with_word(word).word
            pool.append(Candidate(text, share, float(is_synonym), is_synonym, evidence))
        return Choice(pool[:POOL], [each for each in pool[:POOL] if not each.fits], closeness=1)

    def _of_the_keys_tag(self, gap: WordGap, words: list[str]) -> Iterator[str]:
        """Each is tagged in the carrier sentence."""
        parsed = self.parser.parse("".join(gap.slot.with_word(word)) for word in words)
        for word, sentences in zip(words, parsed, strict=True):
            found = token_at(sentences, len(gap.slot.before))
            if found and found[1].tag == gap.token.tag:
                yield word
