"""Moodle gives each option a share of the marks. Here an option is either right or wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from itembank.exchange.questions import MULTIPLE_CHOICE, Choice, Found, Question, Skipped

FULL_MARKS = 100


class ScoredOption(NamedTuple):
    text: str
    percent: float
    feedback: str = ""


def with_options(question: Question, options: Sequence[ScoredOption], *, picks_one: bool) -> Found:
    """A question with tick boxes has a single answer too, if only one box earns marks."""
    earning = [option.percent for option in options if option.percent > 0]
    if not picks_one and len(earning) > 1:
        return Skipped(question.line, "multiple answers", question.stem)
    if earning and max(earning) < FULL_MARKS:
        return Skipped(question.line, MULTIPLE_CHOICE, question.stem, "No option has full marks.")
    losses = question.losses
    if min(earning, default=FULL_MARKS) < FULL_MARKS:
        losses += ("An option that earned part of the marks now counts as wrong.",)
    choices = (Choice(text, percent >= FULL_MARKS, feedback) for text, percent, feedback in options)
    return replace(question, choices=tuple(choices), losses=losses)
