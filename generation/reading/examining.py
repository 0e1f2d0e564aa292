"""Put the most promising of a passage's questions before the models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from generation.language.answerer import Answerer
from generation.language.masked_lm import MaskedLM, Matrix, Slot
from generation.logistic import Features
from generation.reading.asking import Asked
from generation.reading.options.contrasts import Contrasts
from generation.reading.options.mentions import Mentions
from generation.reading.options.proposing import Proposal, Proposer
from generation.reading.options.swaps import word_to_swap
from generation.reading.passage import Passage
from generation.reading.replies import is_same_answer, of_reply
from generation.reading.wording import capitalised
from generation.vocabulary.gaps import gap_at
from generation.vocabulary.predictions import predict

_LAYER = 9
# Characters around the evidence. What may answer from further off is found by `Mentions`.
_BEFORE, _AFTER = 250, 120


@dataclass(frozen=True, eq=False)
class Examined:
    asked: Asked
    glance: Features
    features: Features  # with the models' view
    is_recovered: bool  # the answering model found the key
    proposals: Sequence[Proposal]

    @property
    def doubt(self) -> str:
        return self.asked.flaw or "its key was not found again" * (not self.is_recovered)


@dataclass(frozen=True)
class Examiner:
    answerer: Answerer
    model: MaskedLM
    contrasts: Contrasts

    def examine(
        self, passage: Passage, questions: Sequence[Asked], listed: Mapping[Asked, Features]
    ) -> list[Examined]:
        """`listed` are those of the `questions` that are worth the time, with their features."""
        mentions = Mentions(passage, questions)
        stems = [each.stem for each in listed]
        texts = [passage.around(each.fact.statement, _BEFORE, _AFTER) for each in listed]
        replies = self.answerer.answer(stems, texts)
        words = {each: word for each in listed if (word := word_to_swap(each.key, self.contrasts))}
        gaps = [gap_at(each.fact.sentence, word) for each, word in words.items()]
        predicted = predict(gaps, self.model, passage.cast.taxonomy.wordnet)
        predictions = dict(zip(words, predicted, strict=True))
        return [
            Examined(
                each,
                glance,
                {**glance, **of_reply(each.key, reply)},
                is_same_answer(each.key.text, reply.spans[0].text),
                Proposer(each, mentions, self.contrasts, reply, predictions.get(each)).proposals(),
            )
            for (each, glance), reply in zip(listed.items(), replies, strict=True)
        ]

    def states(self, pairs: Sequence[tuple[Asked, str | None]]) -> Matrix:
        """The language model's, as it reads a question, or one of its options after the key."""
        slots = [
            Slot(f"{asked.stem} {capitalised(asked.key.text)}, not ", f"{option}.", "")
            if option
            else Slot("", asked.stem, f" {capitalised(asked.key.text)}.")
            for asked, option in pairs
        ]
        return self.model.mean_states(slots, _LAYER)
