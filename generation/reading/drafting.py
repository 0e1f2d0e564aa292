"""From a passage to draft reading questions."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from generation.drafts import Draft, options_of
from generation.language.levels import Grader
from generation.language.masked_lm import Matrix
from generation.language.next_words import WordReader
from generation.language.sentence import Parser
from generation.language.taxonomy import Taxonomy
from generation.limits import Limits
from generation.reading.asking import Asked, Sources, overgenerate
from generation.reading.examining import Examined, Examiner
from generation.reading.options.choosing import Choice, choose, finalists
from generation.reading.passage import Passage, prepare
from generation.reading.ranking import Ranker
from generation.reading.sections import Section
from generation.reading.selection import Asking, Entry, select
from generation.reading.shortlisting import shortlist
from generation.reading.verifying import verified
from itembank.content import DISTRACTORS, Content, Excerpt, Kind, Level

NOTHING_TO_ASK = (
    "The text has nothing to ask about: none of its sentences states a fact that makes a clear "
    "question with one right answer and three likely wrong ones."
)

_LEAST_CHANCE = 0.3  # of being sound; under it, a question is not worth the models' time


@dataclass(frozen=True)
class ReadingDrafter:
    parser: Parser
    taxonomy: Taxonomy
    examiner: Examiner
    checker: WordReader
    ranker: Ranker
    grader: Grader
    sources: Sources

    def draft(
        self,
        section: Section,
        limits: Limits,
        earlier: Sequence[Asking] = (),
        everything: bool = False,
    ) -> list[Draft]:
        """With `everything`, those below the quality cut come too, each with its doubt."""
        passage, questions = self.overgenerate([each.text for each in section.paragraphs], limits)
        least = 0 if everything else _LEAST_CHANCE
        listed = shortlist(passage, questions, self.ranker.sound, least)
        if not listed:
            return []
        examined = self.examiner.examine(passage, questions, listed)
        examined = [each for each in examined if everything or each.is_recovered]
        states = self._states([(each.asked, None) for each in examined])
        chances = map(
            self.ranker.sound.predict, (each.features for each in examined), states, strict=True
        )
        hopeful = [pair for pair in zip(examined, chances, strict=True) if pair[1] >= least]
        level = Level(round(median(self.grader.grade(s.sentence) for s in passage.statements)))
        facts = {}
        for (each, chance), choice in zip(hopeful, self._choices(dict(hopeful)), strict=True):
            entry = _entry(_assemble(each, chance, choice), each.asked, passage, section, level)
            facts[entry] = each.asked.fact
        entries = verified(facts, passage, self.checker)
        selected = select(entries, len(passage.text.split()), earlier)
        return [each for each in selected if everything or not each.doubt]

    def overgenerate(
        self, paragraphs: Sequence[str], limits: Limits
    ) -> tuple[Passage, list[Asked]]:
        passage = prepare(paragraphs, self.parser, self.taxonomy, limits.sentence_words)
        return passage, overgenerate(passage, self.sources)

    def _choices(self, examined: Iterable[Examined]) -> list[Choice]:
        texts = {each: finalists(each.proposals, self.ranker) for each in examined}
        # A question that is ruled out already is not worth the closer look.
        pairs = [(e.asked, text) for e, its in texts.items() if not e.doubt for text in its]
        states = dict(zip(pairs, self._states(pairs), strict=True))
        return [
            choose(
                e.proposals, {t: states.get((e.asked, t)) for t in its}, self.ranker, self._overlap
            )
            for e, its in texts.items()
        ]

    def _states(self, pairs: Sequence[tuple[Asked, str | None]]) -> Sequence[Matrix | None]:
        """The ranker knows the states of the model that it was fitted with only."""
        is_known = self.examiner.model.signature == self.ranker.sound.signature
        return list(self.examiner.states(pairs)) if is_known else [None] * len(pairs)

    def _overlap(self, one: str, other: str) -> bool:
        return self.taxonomy.overlap(one, other) or self.examiner.contrasts.are_alike(one, other)


def _assemble(examined: Examined, chance: float, choice: Choice) -> Draft:
    asked, offered = examined.asked, choice.safe[:DISTRACTORS]
    content = Content(asked.stem, options_of(asked.key.text, offered, (asked.question.source,)))
    # Options that are weak are weak together, so their chances do not simply multiply.
    tempting = math.prod(each.share for each in offered) ** 0.7
    safety = math.prod(1 - each.risk for each in offered)
    too_few = "too few options are both likely and surely wrong" * (len(offered) < DISTRACTORS)
    quality = chance * tempting * safety * len(offered) / DISTRACTORS
    doubt = examined.doubt or too_few
    return Draft(Kind.READING, content, choice.pool, quality, choice.safe, doubt=doubt)


def _entry(draft: Draft, asked: Asked, passage: Passage, section: Section, level: Level) -> Entry:
    statement = passage.statements[asked.fact.statement]
    excerpt = Excerpt(section.title, passage.text, *passage.evidence(asked.fact.statement))
    line = section.paragraphs[statement.paragraph].line_at(statement.start)
    content = replace(draft.content, level=level, excerpt=excerpt)
    verb = asked.fact.sentence.root.lemma
    return Entry(replace(draft, content=content, line=line), excerpt.start, verb)
