"""Gather a question's possible options, each with what the ranker needs to know of it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from generation.language.answerer import Reply
from generation.reading.answers import Answer
from generation.reading.asking import Asked
from generation.reading.cast import Sort
from generation.reading.options.amounts import other_amounts
from generation.reading.options.contrasts import Contrasts
from generation.reading.options.events import other_events
from generation.reading.options.feelings import FEELINGS
from generation.reading.options.likeness import phrase_similarity
from generation.reading.options.mentions import Mentions, dressed_as
from generation.reading.options.swaps import Swap, other_names, other_words
from generation.reading.questions import Asks
from generation.reading.replies import support
from generation.reading.wording import words_of
from generation.vocabulary.forms import zipf
from generation.vocabulary.predictions import Prediction

_MOST_MENTIONS = 12
# Of a swapped noun to the key's: under the least it is absurd, and over the greatest a synonym.
_LEAST_SIMILARITY, _GREATEST_SIMILARITY = 0.05, 0.93
_MEASURED = (Asks.HOW_LONG, Asks.HOW_MANY, Asks.HOW_MUCH, Asks.WHEN)
_UNKNOWN_SCORE = -11


class Proposal(NamedTuple):
    text: str
    method: str
    noun: str  # what sets it apart from the other options
    features: Mapping[str, float]


@dataclass(frozen=True)
class Proposer:
    asked: Asked
    mentions: Mentions
    contrasts: Contrasts
    reply: Reply
    prediction: Prediction | None  # of the key's word that can be swapped

    @property
    def key(self) -> Answer:
        return self.asked.key

    def proposals(self) -> list[Proposal]:
        key, asks = self.key, self.asked.question.asks
        if key.shape == "adjective":
            found = [self._made(each, "feeling", each) for each in FEELINGS.get(key.head.lemma, ())]
        elif not key.is_clause and (asks in _MEASURED or key.sort in (Sort.AMOUNT, Sort.TIME)):
            amounts = other_amounts(key.text, key.sort == Sort.TIME)
            found = [self._made(t, "amount", t, {"spare": n > 2}) for n, t in enumerate(amounts)]
        else:
            found = [*self._from_the_passage(), *self._retold(), *self._swapped()]
        return list({each.text.lower(): each for each in reversed(found)}.values())[::-1]

    def _from_the_passage(self) -> Iterator[Proposal]:
        key, cast = self.key, self.key.cast
        for other in self.mentions.like(self.asked)[:_MOST_MENTIONS]:
            method = "clause" if other.is_clause else "entity" if other.is_name else "phrase"
            features = {
                "similarity": phrase_similarity(key.lemmas, other.lemmas, cast.taxonomy),
                "distance": math.log1p(abs(other.fact.statement - key.fact.statement)),
                "name against noun": other.is_name != key.is_name,
                "same label": key.is_name
                and cast.label(key.head.text) == cast.label(other.head.text),
                "seen apart": self.mentions.are_apart(key, other),
                "may be one and the same": not (
                    self.mentions.are_apart(key, other) or (key.is_name and other.is_name)
                )
                and key.sort in (Sort.ANIMAL, Sort.GROUP, Sort.PERSON),
                "same role": other.role[1] == key.role[1],
                "same first word": other.words[0].lemma == key.words[0].lemma,
                "is bare": len(other.words) == 1 and not other.is_name,
                "has a pronoun": any(each.pos == "PRON" for each in other.words),
            }
            noun = other.text if other.is_clause else other.head.lemma
            if not self.contrasts.are_alike(noun, key.head.lemma):
                yield self._made(dressed_as(other, key), method, noun, features)

    def _retold(self) -> Iterator[Proposal]:
        key = self.key
        events = other_events(key, self.mentions.passage.facts) if key.is_clause else ()
        for text, fact, has_same_subject in islice(events, _MOST_MENTIONS):
            verb = fact.sentence.root
            features = {
                "distance": math.log1p(abs(fact.statement - key.fact.statement)),
                "comes later": fact.statement > key.fact.statement,
                "same subject": has_same_subject,
                "is a state": verb.lemma in ("be", "have"),
                f"as: {key.shape}": 1,
            }
            yield self._made(text, "event", text, features)

    def _swapped(self) -> Iterator[Proposal]:
        key, prediction = self.key, self.prediction
        for swap in other_names(key, self.contrasts) if key.is_name else ():
            if self._is_new(swap):
                yield self._made(swap.text, swap.method, swap.word)
        if not prediction:
            return
        for swap in filter(self._is_new, other_words(key, prediction, self.contrasts)):
            token, cast = prediction.gap.token, key.cast
            similarity = cast.taxonomy.lin(prediction.gap.lemma, swap.word)
            features = {
                "similarity": similarity,
                "other sort": cast.sort_of_noun(swap.word) != cast.sort_of_noun(token.lemma),
                "words kept": min(4, len(key.lemmas) - 1),
                "swaps the head": token.position == key.head.position,
                "swaps an adjective": token.tag == "JJ",
                "swaps an idea": cast.sort_of_noun(token.lemma) == Sort.IDEA,
                "key has contrasts": prediction.gap.lemma in self.contrasts.others,
                "breaks a compound": bool(key.phrase.sentence.children(token, "compound")),
            }
            if swap.method == "contrast" or _LEAST_SIMILARITY <= similarity <= _GREATEST_SIMILARITY:
                yield self._made(swap.text, swap.method, swap.word, features)

    def _is_new(self, swap: Swap) -> bool:
        said = {*self.asked.words, *self.key.lemmas, *(each.lemma for each in self.asked.tokens)}
        return swap.word not in said and not self.mentions.is_rival(swap.word, self.key)

    def _made(
        self, text: str, method: str, noun: str, own: Mapping[str, float] | None = None
    ) -> Proposal:
        key = self.key
        group = {"wordnet": "swap", "masked-lm": "swap"}.get(method, method)
        shared = {*words_of(text)} & {*self.asked.words} - {*words_of(key.text)}
        features = {
            **(own or {}),
            **self._in_the_models_eyes(noun),
            "length apart": abs(math.log(len(text) / len(key.text))),
            "repeats the question": sum(zipf(each) < 5.5 for each in shared),
            "mentions": math.log1p(key.cast.counts[noun]),
            "support": math.log(support(text, self.reply) + 1e-4) / 4 + 2.3,
        }
        general = {
            "constant": 1,
            f"method: {method}": 1,
            f"{group} for: {'clause' if key.is_clause else key.sort}": 1,
            f"{group} for: {self.asked.question.asks}": 1,
        }
        particular = {f"{group}: {name}": value for name, value in features.items()}
        return Proposal(text, method, noun, general | features | particular)

    def _in_the_models_eyes(self, noun: str) -> dict[str, float]:
        prediction = self.prediction
        row = prediction.table.rows.get(noun) if prediction else None
        if prediction is None or row is None or math.isnan(score := float(prediction.scores[row])):
            return {"unread": 1}
        return {
            "score": max(score, _UNKNOWN_SCORE) / 3 + 2,
            "key's score": max(prediction.key_score, _UNKNOWN_SCORE) / 3 + 1,
            "likeness": 4 * float(prediction.likeness[row]),
            "very like": 8 * max(0, float(prediction.likeness[row]) - 0.35),
            "zipf": float(prediction.table.zipfs[row]) - 4.5,
        }
