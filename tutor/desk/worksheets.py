"""Questions as they are printed."""

from collections.abc import Sequence
from string import ascii_uppercase

from itembank.content import GAP, Excerpt
from itembank.exchange.passages import by_passage
from itembank.exchange.questions import Question


def worksheet_parts(
    questions: Sequence[Question],
) -> list[tuple[Excerpt | None, list[dict[str, object]]]]:
    """Each passage, or none, with its numbered questions."""
    return [
        (passage, [_on_paper(*each) for each in numbered])
        for passage, numbered in by_passage(questions)
    ]


def _on_paper(number: int, question: Question) -> dict[str, object]:
    shown = [] if question.typing else question.shuffled()
    choices = dict(zip(ascii_uppercase, shown, strict=False))
    return {
        "number": number,
        "lead_in": question.lead_in,
        "around_gaps": question.stem.split(GAP),
        "choices": choices.items(),
        "letter": next((letter for letter, choice in choices.items() if choice.is_right), ""),
        "key": ", ".join(map(" / ".join, question.keys)) if question.typing else question.key,
        "explanation": question.explanation,
        "evidence": question.excerpt and question.excerpt.evidence,
    }
