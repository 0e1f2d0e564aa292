"""Pick the words worth an item, and turn them into drafts or decline them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from generation.corpora.library import Library, Reference
from generation.drafts import TOO_FEW, UNTEMPTING, Declined, Draft, options_of, safety_of
from generation.language.carriers import suitability
from generation.language.levels import Grader, general_level
from generation.language.sentence import Sentence, Token
from generation.language.unfit_words import COARSE
from generation.vocabulary.candidates import Candidates
from generation.vocabulary.forms import all_forms
from generation.vocabulary.gaps import WordGap, find_gaps, gap_at, why_no_gap
from generation.vocabulary.idioms import Idioms
from generation.vocabulary.lexicon import GRAMMAR
from generation.vocabulary.options import Choice, Chooser, WordChooser
from generation.vocabulary.predictions import Prediction, predict
from itembank.content import (
    DISTRACTORS,
    FEWEST_DISTRACTORS,
    Content,
    Kind,
    Level,
    Practises,
)

UNDETERMINED = "its sentence does not determine it, since quite different words would do"

_MOST_OPENNESS = 0.42
# For a gap that the teacher chose, and for one that we pick.
_LEAST_PULL, _LEAST_PULL_TO_PICK = 0.002, 0.01
_LEAST_CLOSENESS, _LEAST_CLOSENESS_TO_PICK = 0.01, 0.2
_LEAST_WORTH = 0.3
_LOOKED_UP = 40

# By how many levels a word is above the class's.
_WORTH = {-3: 0.1, -2: 0.35, -1: 0.7, 0: 1.0, 1: 0.9, 2: 0.4}
_WORTH_TO_ANY_CLASS = {Level.A1: 0.45, Level.A2: 0.85, Level.C1: 0.8, Level.C2: 0.5}


@dataclass(frozen=True)
class VocabularyDrafter:
    chooser: Chooser
    quick: WordChooser  # with no translation: for trying gaps out, and for follow-ups
    idioms: Idioms
    grader: Grader
    library: Library
    level: int | None  # of the class
    kind = Kind.VOCABULARY

    def find_gaps(self, sentence: Sentence) -> list[WordGap]:
        return [
            replace(gap, is_our_pick=True)
            for gap in find_gaps(sentence)
            if gap.lemma not in GRAMMAR and self._worth(gap) >= _LEAST_WORTH and not self._flaw(gap)
        ]

    def shortlist(self, gaps: Sequence[WordGap], drafted: Collection[str]) -> list[WordGap]:
        """One for a sentence and one for a word, the most promising first."""
        new = [gap for gap in gaps if str(gap.practises.pattern) not in drafted]
        promise = {
            gap: each.promise() * self._worth(gap)
            for each in self._determined(new)
            for gap in [each.evidence.prediction.gap]
            if each.promise() >= _LEAST_CLOSENESS_TO_PICK
        }
        picked: list[WordGap] = []
        for gap in sorted(promise, key=promise.__getitem__, reverse=True):
            if all(gap.sentence is not p.sentence and gap.lemma != p.lemma for p in picked):
                picked.append(gap)
        return picked

    def gap_at(self, sentence: Sentence, token: Token) -> WordGap | Declined:
        reason = why_no_gap(sentence, token)
        return Declined(reason) if reason else gap_at(sentence, token)

    def draft(self, gaps: Sequence[WordGap]) -> list[Draft | Declined]:
        predictions = self._predict(gaps)
        return list(map(self._draft, predictions, self.chooser.choose(predictions), strict=True))

    def draft_best(self, gaps: Sequence[WordGap]) -> list[Draft | Declined]:
        return self.draft(gaps)  # the shortlist has no two of one sentence

    def examine(
        self, gaps: Sequence[WordGap], words: Sequence[Sequence[str]]
    ) -> list[tuple[Draft, dict[str, float]]]:
        predictions = self._predict(gaps)
        drafts = map(self._assemble, predictions, self.quick.choose(predictions), strict=True)
        return list(zip(drafts, self.quick.judge(predictions, words), strict=True))

    def references(self, wanted: Practises) -> tuple[Iterable[Reference], Iterable[Reference]]:
        """A word is its own pattern. The index knows only stems, so "general" finds "generate"."""
        forms = all_forms(wanted.usage.key, wanted.usage.head)
        found = self.library.having(sorted(forms), limit=_LOOKED_UP)
        return (), (each for each in found if forms & {*re.findall(r"\w+", each.sentence.lower())})

    def gap_like(self, sentence: Sentence, wanted: Practises) -> WordGap | None:
        gaps = find_gaps(sentence)
        return next((g for g in gaps if g.practises == wanted and not self._flaw(g)), None)

    def draft_follow_ups(self, gaps: Sequence[WordGap]) -> list[Draft | None]:
        by_gap = self._determined(gaps)
        predictions = [each.evidence.prediction for each in by_gap]
        drafts = map(self._draft, predictions, self.quick.choose_among(by_gap), strict=True)
        good = {
            prediction.gap: draft
            for prediction, draft in zip(predictions, drafts, strict=True)
            if isinstance(draft, Draft) and not draft.doubt
        }
        return [good.get(gap) for gap in gaps]

    def _determined(self, gaps: Sequence[WordGap]) -> list[Candidates]:
        """Of the gaps whose sentences determine them, judged before any closer look."""
        pulling = [each for each in self._predict(gaps) if each.pull >= _LEAST_PULL_TO_PICK]
        return [each for each in self.quick.candidates(pulling) if each.openness <= _MOST_OPENNESS]

    def _predict(self, gaps: Sequence[WordGap]) -> list[Prediction]:
        return predict(gaps, self.quick.model, self.quick.wordnet)

    def _draft(self, prediction: Prediction, choice: Choice) -> Draft | Declined:
        if len(choice.safe) < FEWEST_DISTRACTORS:
            is_open = _is_undetermined(prediction, choice)
            return Declined(UNDETERMINED if is_open else TOO_FEW)
        return self._assemble(prediction, choice)

    def _assemble(self, prediction: Prediction, choice: Choice) -> Draft:
        gap, offered = prediction.gap, choice.safe[:DISTRACTORS]
        level = Level(max(self.grader.grade(gap.sentence), min(self._level(gap), Level.C1)))
        content = Content(gap.stem, options_of(gap.token.text, offered), gap.practises, level)
        challenge = min(1.0, 0.5 + choice.closeness)
        quality = (
            suitability(gap.sentence) * safety_of(offered) * challenge * (1 + self._worth(gap)) / 2
        )
        doubt = self._flaw(gap) or _weakness(prediction, choice)
        return Draft(Kind.VOCABULARY, content, choice.pool, quality, choice.safe, doubt=doubt)

    def _flaw(self, gap: WordGap) -> str:
        if gap.lemma in COARSE:
            return "it is not fit for a class"
        if phrase := self.idioms.around(gap.sentence, gap.token):
            return f"it is part of the fixed phrase “{phrase}”"
        return "its sentence has it twice, which gives it away" if gap.is_given_away else ""

    def _level(self, gap: WordGap) -> int:
        return self.grader.word_list.get(gap.lemma) or general_level(gap.lemma)

    def _worth(self, gap: WordGap) -> float:
        """From 0 to 1. With a list of the teacher's, the words on it come first."""
        level, listed = self._level(gap), self.grader.word_list
        if self.level:
            worth = _WORTH.get(level - self.level, 0.1)
        else:
            worth = _WORTH_TO_ANY_CLASS.get(Level(level), 1.0)
        return worth * (0.7 if listed and gap.lemma not in listed else 1)


def _is_undetermined(prediction: Prediction, choice: Choice) -> bool:
    return prediction.pull < _LEAST_PULL or choice.openness > _MOST_OPENNESS


def _weakness(prediction: Prediction, choice: Choice) -> str:
    if _is_undetermined(prediction, choice):
        return UNDETERMINED
    least = _LEAST_CLOSENESS_TO_PICK if prediction.gap.is_our_pick else _LEAST_CLOSENESS
    return UNTEMPTING if choice.closeness < least else ""
