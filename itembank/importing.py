"""Store the questions of a file as drafts, leaving out those that are there already."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from itembank.content import (
    DISTRACTORS,
    Content,
    Excerpt,
    Option,
    Role,
    fingerprint,
    item_fingerprint,
)
from itembank.exchange.questions import Question
from itembank.models import Bank, Explanation, Item, ItemVersion, stored_excerpt
from itembank.staging import adding_to, short_batches
from itembank.storing import create_items
from itembank.transactions import writing

_METHOD = "import"
_LOOKED_UP_AT_ONCE = 30_000  # SQLite takes 32,766 parameters

type _Identity = tuple[str, frozenset[str], frozenset[str]]


class Plan(NamedTuple):
    new: list[Question]
    known: list[Question]  # in one of the banks, or earlier in the same file


def plan_import(questions: Sequence[Question], banks: Collection[int]) -> Plan:
    plan, seen = Plan([], []), set(_stored_identities(questions, banks))
    for question in questions:
        asked = _asked(question.stem, question.excerpt)
        identity = _identity(asked, question.accepted, question.distractors)
        (plan.known if identity in seen else plan.new).append(question)
        seen.add(identity)
    return plan


def import_items(
    questions: Sequence[Question], *, bank: Bank, banks: Collection[int], author_id: int | None
) -> list[Item]:
    """Add to `bank` the questions that neither it nor any of `banks` has."""
    with adding_to(bank) as stage:
        new = plan_import(questions, {bank.pk, *banks}).new
        items = [item for some in short_batches(new) for item in _store(some, stage, author_id)]
    for item in items:
        item.bank = bank
    return items


def _store(questions: Sequence[Question], bank: Bank, author_id: int | None) -> list[Item]:
    contents = [(question.kind, _content(question)) for question in questions]
    new = [(Item(bank=bank, kind=kind, is_unchecked=c.can_be_checked), c) for kind, c in contents]
    with writing():
        items = create_items(new, author_id)
        Explanation.objects.bulk_create(
            Explanation(bank_id=bank.pk, item_id=item.pk, wrong_answer=wrong_answer, text=text)
            for item, question in zip(items, questions, strict=True)
            for wrong_answer, text in _explanations(question)
            if text
        )
    return items


def _content(question: Question) -> Content:
    roles = ((question.accepted, Role.ACCEPTED), (question.distractors, Role.DISTRACTOR))
    options = (Option(text, role, (_METHOD,)) for texts, role in roles for text in texts)
    return Content(question.stem, tuple(options), level=question.level, excerpt=question.excerpt)


def _explanations(question: Question) -> list[tuple[str, str]]:
    wrong = [(choice.text, choice.feedback) for choice in question.choices if not choice.is_right]
    return [("", question.explanation), *wrong]


def _stored_identities(
    questions: Sequence[Question], banks: Collection[int]
) -> Iterator[_Identity]:
    """Old versions and rejected items count, so that importing again undoes no review."""
    sentences = {item_fingerprint(q.stem, key, q.excerpt) for q in questions for key in q.accepted}
    # The bank is tested here, so that the database always starts from the fingerprints' index.
    versions = ItemVersion.objects.values_list(
        "item__bank", "item__status", "stem", "stored_options", "passage_copy"
    )
    for some in batched(sentences, _LOOKED_UP_AT_ONCE):
        found = versions.filter(fingerprint__in=some)
        for bank, status, stem, options, passage in found.iterator():
            if bank in banks and status != Item.Status.RETIRED:
                accepted, wrong, spare = (
                    [option["text"] for option in options if option["role"] == role]
                    for role in (Role.ACCEPTED, Role.DISTRACTOR, Role.SPARE)
                )
                asked = _asked(stem, stored_excerpt(passage))
                yield _identity(asked, accepted, wrong + spare)
                yield _identity(asked, accepted, wrong)  # as it is exported
                yield _identity(asked, accepted[:1], wrong[:DISTRACTORS])  # and to Kahoot


def _asked(stem: str, excerpt: Excerpt | None) -> str:
    return fingerprint(stem + (excerpt.text if excerpt else ""))


def _identity(asked: str, accepted: Iterable[str], wrong: Iterable[str]) -> _Identity:
    """An option keeps its capitals and punctuation, which may be what the question is about."""
    return asked, _as_set(accepted), _as_set(wrong)


def _as_set(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(text.replace("’", "'") for text in texts)
