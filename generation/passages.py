"""The job that drafts items from a teacher's text, a chunk at a time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from django.conf import settings
from django.db import transaction

from generation.documents.lines import split_lines
from generation.documents.paragraphs import Paragraph, find_paragraphs
from generation.drafts import Draft
from generation.models import WordList
from generation.pipeline import Tally, chunk_end, draft_paragraphs
from generation.prepositions.families import Banked, Member, find_families
from generation.prepositions.toolkit import load_drafter
from itembank.content import Content, fingerprint
from itembank.models import Bank, Item, Passage
from itembank.storing import create_items
from jobs.control import cancel_job, start_job
from jobs.errors import InterruptedJobError
from jobs.turns import MODELS_QUEUE, Turn, job_task


@transaction.atomic
def start_drafting(passage: Passage, *, banks: Sequence[int], language: str) -> None:
    """Save a new or changed text and draft from it, in place of any drafts not yet reviewed.

    Similar items are looked for in `banks`. Options suit learners whose first language is given.
    """
    if passage.pk:
        _discard_drafts(passage)
    passage.save()
    passage.job = start_job(draft_passage, passage=passage.pk, banks=list(banks), language=language)
    passage.save(update_fields=["job"])


@transaction.atomic
def remove_passage(passage: Passage) -> None:
    """Items that were reviewed stay in the bank."""
    _discard_drafts(passage)
    passage.delete()


def set_word_list(bank: Bank, word_list: WordList | None) -> None:
    """It grades the drafts that are made from now on."""
    if word_list:
        fields = {"name": word_list.name, "levels": word_list.levels}
        WordList.objects.update_or_create(bank=bank, defaults=fields)
    else:
        WordList.objects.filter(bank=bank).delete()


@job_task("generation.draft_passage", MODELS_QUEUE)
def draft_passage(turn: Turn) -> None:
    state, shelves = turn.state, settings.SHELVES
    passage = Passage.objects.defer("text").filter(pk=state["passage"]).first()
    if passage is None:
        raise InterruptedJobError
    paragraphs = _paragraphs(passage.pk, passage.job_id)
    start = state.get("next", 0)
    end = chunk_end(paragraphs, start)
    tally = Tally(settings.LIMITS, Counter(state.get("tally", {})))

    levels = WordList.objects.filter(bank=passage.bank_id).values_list("levels", flat=True).first()
    parser = shelves.parser(turn.report)
    drafter = load_drafter(shelves, turn.report, language=state["language"], word_list=levels)
    turn.report(_so_far(tally), start, len(paragraphs))
    made = draft_paragraphs(paragraphs[start:end], parser, drafter, tally)
    drafts = _not_in_bank(made, passage.bank_id)
    turn.report(_so_far(tally), (start + end) // 2, len(paragraphs))
    families = find_families(drafts, _approved_like(drafts, state["banks"]), drafter, parser)

    tally.counts.update({"drafted": len(drafts), "known": len(made) - len(drafts)})
    state |= {"next": end, "tally": tally.counts}
    turn.report(_so_far(tally), end, len(paragraphs))
    with turn.go_on() if end < len(paragraphs) else turn.finish(_outcome(tally)):
        _store(passage, drafts, families)


@lru_cache(maxsize=4)
def _paragraphs(passage_id: int, job_id: int) -> list[Paragraph]:
    """A text does not change under one job, so a long one is split once and not at every turn."""
    return find_paragraphs(split_lines(Passage.objects.get(pk=passage_id).text))


def _not_in_bank(drafts: list[Draft], bank_id: int) -> list[Draft]:
    by_sentence = {fingerprint(draft.content.sentence): draft for draft in drafts}
    known = Item.objects.filter(bank_id=bank_id, versions__fingerprint__in=by_sentence)
    for each in known.values_list("versions__fingerprint", flat=True):
        by_sentence.pop(each, None)
    return list(by_sentence.values())


def _approved_like(drafts: list[Draft], banks: list[int]) -> list[list[Banked]]:
    patterns = [draft.content.practises and draft.content.practises.pattern for draft in drafts]
    approved = Item.objects.filter(
        bank__in=banks,
        status=Item.Status.APPROVED,
        **{
            f"pattern__{part}__in": {getattr(each, part) for each in patterns}
            for part in ("head", "key", "object")
        },
    ).exclude(forks__bank__in=banks)
    by_pattern = defaultdict(list)
    for item in approved.select_related("current__usage__pattern").order_by("pk"):
        content = item.version.content
        by_pattern[content.practises and content.practises.pattern].append(Banked(item.pk, content))
    return [by_pattern[pattern] for pattern in patterns]


def _store(passage: Passage, drafts: list[Draft], families: list[list[Member]]) -> None:
    def new(draft: Draft, is_reserve: bool) -> tuple[Item, Content]:
        item = Item(bank_id=passage.bank_id, passage=passage, kind=draft.kind)
        item.quality, item.credit, item.is_reserve = draft.quality, draft.credit, is_reserve
        return item, draft.content

    leads = create_items([new(draft, is_reserve=False) for draft in drafts])
    found = [member for family in families for member in family if isinstance(member, Draft)]
    create_items([new(draft, is_reserve=True) for draft in _not_in_bank(found, passage.bank_id)])
    reserves = Item.objects.filter(
        bank_id=passage.bank_id,
        is_reserve=True,
        fingerprint__in=[fingerprint(draft.content.sentence) for draft in found],
    ).exclude(status=Item.Status.REJECTED)
    by_stem = dict(reserves.values_list("current__stem", "pk"))
    for lead, family in zip(leads, families, strict=True):
        ids = (m.id if isinstance(m, Banked) else by_stem.get(m.content.stem) for m in family)
        lead.family.add(*filter(None, ids))


def _discard_drafts(passage: Passage) -> None:
    if passage.job:
        cancel_job(passage.job)
    drafts = Item.objects.filter(status=Item.Status.DRAFT)
    drafts.filter(passage=passage, is_reserve=False).delete()
    drafts.filter(bank_id=passage.bank_id, is_reserve=True, leads=None).delete()


def _so_far(tally: Tally) -> str:
    return f"Reading the text. Drafts so far: {tally.counts['drafted']}"


def _outcome(tally: Tally) -> str:
    known = tally.counts["known"]
    if not tally.counts["drafted"] and not known:
        return tally.why_nothing()
    repeated = f"Left out because the class has them already: {known} sentence{'s' * (known > 1)}."
    return f"{repeated if known else ''} {tally.skipped()}".strip()
