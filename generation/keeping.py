"""Put drafts into a bank, each with its family, and none twice."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict

from generation.drafts import Draft
from generation.families import Banked, Member
from itembank.content import Content
from itembank.models import Item, ItemVersion, Passage
from itembank.staging import lock_bank
from itembank.storing import create_items

DOUBTFUL = 0.1  # of its quality, which puts it at the end of the queue


def known_sentences(bank_id: int, fingerprints: Collection[str]) -> set[str]:
    versions = ItemVersion.objects.filter(item__bank_id=bank_id, fingerprint__in=fingerprints)
    return set(versions.values_list("fingerprint", flat=True))


def not_in_bank(drafts: Sequence[Draft], bank_id: int, by_gap: bool = False) -> list[Draft]:
    """With `by_gap`, a sentence may come again if it is with another gap."""

    def name(fingerprint: str, stem: str) -> tuple[str, str]:
        return fingerprint, stem if by_gap else ""

    named = {name(draft.content.fingerprint, draft.content.stem): draft for draft in drafts}
    prints = [fingerprint for fingerprint, _ in named]
    versions = ItemVersion.objects.filter(item__bank_id=bank_id, fingerprint__in=prints)
    known = {name(*row) for row in versions.values_list("fingerprint", "stem")}
    return [draft for its_name, draft in named.items() if its_name not in known]


def not_asked_before(questions: Sequence[Draft], passage: Passage) -> list[Draft]:
    """Of an earlier wording of the text. The bank would take each for a new question."""
    stems = [each.content.stem for each in questions]
    earlier = ItemVersion.objects.filter(item__passage=passage, stem__in=stems)
    asked = {(version.stem, key.text) for version in earlier for key in version.accepted}
    return [each for each in questions if (each.content.stem, each.content.key) not in asked]


def approved_like(drafts: Sequence[Draft], banks: Sequence[int]) -> list[list[Banked]]:
    patterns = [draft.content.practises and draft.content.practises.pattern for draft in drafts]
    approved = Item.objects.filter(
        bank__in=banks,
        status=Item.Status.APPROVED,
        **{
            f"pattern__{part}__in": {getattr(each, part) for each in patterns if each}
            for part in ("head", "key", "object")
        },
    ).exclude(forks__bank__in=banks)
    by_pattern = defaultdict(list)
    for item in approved.select_related("current__usage__pattern").order_by("pk"):
        content = item.version.content
        by_pattern[content.practises and content.practises.pattern].append(Banked(item.pk, content))
    return [by_pattern[pattern] for pattern in patterns]


def keep_drafts(
    passage: Passage, drafts: list[Draft], families: list[list[Member]], by_gap: bool = False
) -> None:
    """The bank is looked at again, since another worker may have drafted the same sentences."""
    lock_bank(passage.bank_id)
    family_of = dict(zip(map(id, drafts), families, strict=True))
    drafts = not_in_bank(drafts, passage.bank_id, by_gap)
    _keep(passage, drafts, [family_of[id(draft)] for draft in drafts])


def _keep(passage: Passage, drafts: list[Draft], families: list[list[Member]]) -> None:
    def new(draft: Draft, is_reserve: bool) -> tuple[Item, Content]:
        item = Item(bank_id=passage.bank_id, passage=passage, kind=draft.kind, doubt=draft.doubt)
        item.quality = draft.quality * (DOUBTFUL if draft.doubt else 1)
        item.credit, item.is_reserve = draft.credit, is_reserve
        item.stored_runners_up = [asdict(option) for option in draft.runners_up]
        return item, draft.content

    leads = create_items([new(draft, is_reserve=False) for draft in drafts])
    found = [member for family in families for member in family if isinstance(member, Draft)]
    create_items([new(draft, is_reserve=True) for draft in not_in_bank(found, passage.bank_id)])
    reserves = Item.objects.filter(
        bank_id=passage.bank_id,
        is_reserve=True,
        fingerprint__in=[draft.content.fingerprint for draft in found],
    ).exclude(status=Item.Status.REJECTED)
    by_stem = dict(reserves.values_list("current__stem", "pk"))
    for lead, family in zip(leads, families, strict=True):
        ids = (m.id if isinstance(m, Banked) else by_stem.get(m.content.stem) for m in family)
        lead.family.add(*filter(None, ids))
