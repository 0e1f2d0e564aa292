"""The job that drafts items from a teacher's text. Each turn's drafts appear as it ends."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.conf import settings

from generation.documents.paragraphs import Paragraph, paragraphs_of
from generation.downloads import download_wanted
from generation.drafting_messages import outcome, so_far
from generation.drafts import Draft
from generation.errors import UnusableTextError
from generation.gap_turns import draft_gaps, marks_in_round, own_texts
from generation.keeping import keep_drafts, not_asked_before, not_in_bank
from generation.marked import mark_listed, why_missing
from generation.models import word_list_of
from generation.orders import Order
from generation.pipeline import Tally
from generation.reading.drafting import ReadingDrafter
from generation.reading.sections import Section, sections_of
from generation.reading.selection import askings
from generation.rounds import close_round, kinds_left, open_round
from generation.toolkit import load_drafters, load_reading
from itembank.content import Kind
from itembank.models import Passage
from jobs.errors import InterruptedJobError
from jobs.turns import CHORES_QUEUE, MODELS_QUEUE, Turn, job_task


@job_task("generation.draft_passage", MODELS_QUEUE)
def draft_passage(turn: Turn) -> None:
    state = turn.state
    passage = Passage.objects.defer("text").filter(pk=state["passage"]).first()
    if passage is None:
        raise InterruptedJobError
    paragraphs = _paragraphs(passage.pk, passage.job_id)
    _find_listed_words(state, paragraphs)
    tally = Tally(settings.LIMITS, Counter(state.get("tally", {})), set(state.get("patterns", ())))
    if "round" not in state and (wanted := open_round(turn)):
        state["wanted"] = wanted.setting
        with turn.go_on(download_for_passage):
            return
    if "round" in state:
        _draft_some(turn, passage, paragraphs, tally)
    else:
        with _ending(turn, tally):
            pass


@job_task("generation.download_for_passage", CHORES_QUEUE, is_long=True)
def download_for_passage(turn: Turn) -> None:
    download_wanted(turn)
    with turn.go_on(draft_passage):
        pass


def _draft_some(turn: Turn, passage: Passage, paragraphs: list[Paragraph], tally: Tally) -> None:
    """A few paragraphs' or marks' gap items, or one passage's reading questions."""
    state, shelves = turn.state, settings.SHELVES
    asked = replace(Order.within(state), word_list=word_list_of(passage.bank_id))
    order = replace(asked, kinds=[*map(Kind, state["round"])])
    steps = len(marks_in_round(state) if state.get("marks") else paragraphs)
    sections = sections_of(paragraphs, passage.title) if Kind.READING in asked.kinds else []
    total = (steps if order.gap_kinds else state.get("next", 0)) + len(sections)

    def report() -> None:
        turn.report(so_far(tally), state.get("next", 0) + state.get("section", 0), total)

    report()
    if order.gap_kinds:
        library = own_texts(passage.bank_id, passage.pk, passage.job_id) + shelves.examples()
        drafters = load_drafters(order, shelves, turn.report, library)
        drafts, families = draft_gaps(state, passage, paragraphs, drafters, tally)
        is_over = state["next"] >= steps
    else:
        drafter = load_reading(order, shelves, turn.report)
        drafts = _draft_questions(state, passage, sections, drafter, tally)
        families = [[] for _ in drafts]
        is_over = state["section"] >= len(sections)
    state |= {"tally": tally.counts, "patterns": sorted(tally.patterns)}
    report()
    if is_over:
        close_round(state)
    with _ending(turn, tally):
        keep_drafts(passage, drafts, families, by_gap=bool(state.get("marks")))


def _ending(turn: Turn, tally: Tally) -> AbstractContextManager[None]:
    """The job fails only if no kind could be made. Trying again then downloads afresh."""
    state = turn.state
    if kinds_left(state):
        return turn.go_on()
    refused = state.pop("refused", {})
    if "made" not in state:
        state.pop("failures", None)
        return turn.fail("\n".join(dict.fromkeys(refused.values())))
    reasons = [f"No {kind} items could be made. {reason}" for kind, reason in refused.items()]
    made = outcome(state, replace(Order.within(state), kinds=state["made"]), tally)
    return turn.finish("\n".join([*reasons, made]).strip())


def _draft_questions(
    state: dict[str, Any],
    passage: Passage,
    sections: Sequence[Section],
    drafter: ReadingDrafter,
    tally: Tally,
) -> list[Draft]:
    number = state.get("section", 0)
    made = drafter.draft(sections[number], tally.limits, state.get("asked", ()))
    state |= {"section": number + 1, "asked": askings(made)}
    drafts = not_asked_before(not_in_bank(made, passage.bank_id), passage)
    tally.counts.update({"questions": len(drafts), "known questions": len(made) - len(drafts)})
    return drafts


def _find_listed_words(state: dict[str, Any], paragraphs: Sequence[Paragraph]) -> None:
    notes = state.setdefault("notes", [])
    if words := state.pop("words", ()):
        state["marks"], missing = mark_listed(paragraphs, words)
        if not state["marks"]:
            raise UnusableTextError(why_missing(missing))
        notes += [why_missing(missing)] * bool(missing)


@lru_cache(maxsize=4)
def _paragraphs(passage_id: int, job_id: int) -> list[Paragraph]:
    """A text does not change under one job, so a long one is split once and not at every turn."""
    return paragraphs_of(Passage.objects.get(pk=passage_id).text)
