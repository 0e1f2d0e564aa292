"""One turn of the drafting job's gap items. The job's state says where the last one stopped."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db.models.functions import Left

from generation.corpora.library import Library, library_of
from generation.documents.paragraphs import Paragraph, paragraphs_of
from generation.drafts import Draft, Drafter
from generation.families import Member, find_families
from generation.keeping import approved_like, known_sentences, not_in_bank
from generation.marked import Mark, draft_marks, kind_for, why_declined
from generation.orders import Order
from generation.pipeline import Tally, chunk_end, draft_sentences, find_sentences
from generation.rounds import is_second_pass
from itembank.content import Kind, fingerprint
from itembank.models import Passage

# Sentences or marks in a turn, where they are translated. The first is short, for a quick start.
_FIRST_TURN, _LATER_TURNS = 3, 10
_OWN_TEXTS = 50  # the newest are searched for similar sentences
_OWN_CHARACTERS = 20_000  # of each


def draft_gaps(
    state: dict[str, Any],
    passage: Passage,
    paragraphs: Sequence[Paragraph],
    drafters: Sequence[Drafter[Any]],
    tally: Tally,
) -> tuple[list[Draft], list[list[Member]]]:
    """Those that the bank lacks, and the family of each."""
    parser = settings.SHELVES.parser()
    if by_gap := bool(state.get("marks")):
        made = _from_marks(state, marks_in_round(state), paragraphs, drafters, tally)
    else:
        made = _from_sentences(state, paragraphs, drafters, tally)
    drafts, families = [], []
    for drafter in drafters:
        own = [draft for draft in made if draft.kind == drafter.kind]
        own = not_in_bank(own, passage.bank_id, by_gap)
        families += find_families(own, approved_like(own, state["banks"]), drafter, parser)
        drafts += own
    tally.counts["drafted"] += len(drafts)
    if by_gap or not is_second_pass(state):  # which would count those that the first one took
        tally.counts["known"] += len(made) - len(drafts)
    return drafts, families


def marks_in_round(state: dict[str, Any]) -> list[Mark]:
    marks = [Mark(*each) for each in state["marks"]]
    later = set(Order.within(state).gap_kinds) - set(state["round"])
    return [mark for mark in marks if kind_for(mark.word) not in later]


@lru_cache(maxsize=4)
def own_texts(bank_id: int, passage_id: int, job_id: int) -> Library:
    """The class's other texts, and nobody else's, without the sentences that are items already."""
    others = Passage.objects.filter(bank_id=bank_id).exclude(pk=passage_id).order_by("-pk")
    beginnings = others.annotate(beginning=Left("text", _OWN_CHARACTERS))[:_OWN_TEXTS]
    sentences = {
        fingerprint(sentence): sentence
        for text in beginnings.values_list("beginning", flat=True)
        for paragraph in paragraphs_of(text)
        for sentence in re.split(r"(?<=[.!?]) (?=[A-Z])", paragraph.text)
    }
    known = known_sentences(bank_id, sentences)
    return library_of((sentences[each] for each in sentences.keys() - known), "one of your texts")


def _from_sentences(
    state: dict[str, Any],
    paragraphs: Sequence[Paragraph],
    drafters: Sequence[Drafter[Any]],
    tally: Tally,
) -> list[Draft]:
    start, done = state.get("next", 0), state.get("sentences", 0)
    end = chunk_end(paragraphs, start)
    # A chunk is parsed again at each of its turns, but its faults are counted once.
    counted = Tally(tally.limits) if done or is_second_pass(state) else tally
    sentences = list(find_sentences(paragraphs[start:end], settings.SHELVES.parser(), counted))
    stop = done + _turn_size(state) if Kind.VOCABULARY in state["round"] else len(sentences)
    is_last = stop >= len(sentences)
    state |= {"next": end if is_last else start, "sentences": 0 if is_last else stop}
    return draft_sentences(sentences[done:stop], drafters, tally)


def _from_marks(
    state: dict[str, Any],
    marks: Sequence[Mark],
    paragraphs: Sequence[Paragraph],
    drafters: Sequence[Drafter[Any]],
    tally: Tally,
) -> list[Draft]:
    """The teacher chose these, so a doubtful draft is kept, and the queue marks it."""
    some = marks[state.get("next", 0) :][: _turn_size(state)]
    state["next"] = state.get("next", 0) + len(some)
    results = draft_marks(some, paragraphs, settings.SHELVES.parser(), drafters, tally.limits)
    for mark, result in zip(some, results, strict=True):
        if not isinstance(result, Draft) or not result.can_be_rescued:
            state["notes"].append(f"“{mark.word}” was declined: {why_declined(result)}.")
    return [each for each in results if isinstance(each, Draft) and each.can_be_rescued]


def _turn_size(state: dict[str, Any]) -> int:
    return _LATER_TURNS if "next" in state else _FIRST_TURN
