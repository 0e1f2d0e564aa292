"""Whatever its format, a question is tidied and checked here before it can become an item."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from itembank.content import GAP, LONGEST_OPTION, Kind
from itembank.exchange.blanks import with_gaps
from itembank.exchange.passages import as_excerpt
from itembank.exchange.questions import MULTIPLE_CHOICE, Choice, Found, Question, Skipped

_MOST_OPTIONS = 26
_LONGEST_STEM = _LONGEST_FEEDBACK = 10_000
_LONGEST_PASSAGE = 30_000
_LONGEST_QUOTED = 80

# "I ___ apples" (like, likes, liking) is not about prepositions.
_MOSTLY_OTHER_WORDS = frozenset({"like", "past", "opposite", "round"})
_NAMES_A_PLACE = re.compile(r"\b(?i:of the above)\b|^(?i:both )?[A-D] (?:and|or|&) [A-E]\b")
_PRAISE = re.compile(
    r"(?:(?:yes|(?:that['’]s |that is |your answer is )?(?:right|correct)|well done|(?:very )?good"
    r"|(?:good|great|nice) (?:job|work)|great|excellent|exactly|perfect)(?: answer)?[.,;:!]+ ?)*+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Language:
    tidy: Callable[[str], str]
    prepositions: Container[str]


def vetted(found: Found, language: Language) -> Found:
    if isinstance(found, Skipped):
        return replace(found, text=_shortened(language.tidy(found.text[:1000])))
    tidy = language.tidy
    stem = tidy(found.stem)
    choices: dict[tuple[str, bool], Choice] = {}
    for text, is_right, feedback in found.choices:
        choice = Choice(tidy(text), is_right, feedback and tidy(feedback))
        choices.setdefault((choice.text, is_right), choice)
    question = replace(
        found, stem=stem, choices=tuple(choices.values()), explanation=tidy(found.explanation)
    )
    if passage := found.excerpt:
        paragraphs = map(tidy, passage.paragraphs)
        passage = as_excerpt(tidy(passage.title), paragraphs, tidy(passage.evidence))
        question = replace(question, excerpt=passage)
    if fault := _fault(question):
        return Skipped(found.line, MULTIPLE_CHOICE, _shortened(stem), fault)
    stem, losses = with_gaps(stem), question.losses
    if stem.count(GAP) > 1:
        losses += ("It has several gaps, and its answer will be shown in the first.",)
    if any(_NAMES_A_PLACE.search(choice.text) for choice in question.choices):
        losses += ("An option names others by their place, but options are shuffled here.",)
    is_gap = GAP in stem and not passage
    return replace(
        question,
        stem=stem,
        kind=_gap_kind(question, language.prepositions) if is_gap else Kind.READING,
        choices=tuple(Choice(c.text, True) if c.is_right else c for c in question.choices),
        explanation=question.explanation or _from_keys_feedback(question),
        losses=losses,
    )


def _fault(question: Question) -> str:
    texts, accepted = [choice.text for choice in question.choices], set(question.accepted)
    feedback = [question.explanation, *(choice.feedback for choice in question.choices)]
    if not question.stem:
        return "It has no question."
    if not accepted:
        return "No option is marked as right."
    if len(texts) == len(accepted):
        return "It has no wrong option."
    if not all(texts):
        return "An option is empty, or is only a picture."
    if len(texts) > _MOST_OPTIONS:
        return f"It has over {_MOST_OPTIONS} options."
    if both := accepted.intersection(question.distractors):
        return f"“{_shortened(min(both))}” is both right and wrong."
    for part, longest, most in (
        ("The question", len(question.stem), _LONGEST_STEM),
        ("An option", max(map(len, texts)), LONGEST_OPTION),
        ("Its feedback", max(map(len, feedback)), _LONGEST_FEEDBACK),
        ("Its passage", len(question.excerpt.text) if question.excerpt else 0, _LONGEST_PASSAGE),
    ):
        if longest > most:
            return f"{part} has over {most:,} characters."
    return ""


def _gap_kind(question: Question, prepositions: Container[str]) -> Kind:
    key = question.key.lower()
    is_preposition = key in prepositions and (
        key not in _MOSTLY_OTHER_WORDS
        or any(text.lower() in prepositions for text in question.distractors)
    )
    return Kind.PREPOSITION if is_preposition else Kind.VOCABULARY


def _from_keys_feedback(question: Question) -> str:
    """Learners who were wrong read an explanation too, so "Well done!" cannot be one."""
    feedback = next(choice.feedback for choice in question.choices if choice.is_right)
    reason = _PRAISE.sub("", feedback, count=1)
    return reason if len(reason.split()) >= 4 else ""


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTED else text[: _LONGEST_QUOTED - 1] + "…"
