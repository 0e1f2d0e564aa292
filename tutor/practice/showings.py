"""Put the next item before a learner."""

import json
from dataclasses import dataclass
from datetime import date, datetime
from random import Random
from typing import NamedTuple

from django.conf import settings

from itembank.content import GAP, Content, Excerpt, Kind, Option, Typing, Words, stored_options
from itembank.models import stored_excerpt
from itembank.typing_aids import Outline, buttons, outline
from tutor.accounts.models import User
from tutor.practice.catalogue import StoredCatalogue
from tutor.practice.policy import choose, options_to_show
from tutor.practice.progress import Progress
from tutor.practice.sql import moment, run

_READ_ITEM = """
SELECT v.stem, v.stored_options, v.stored_typing, i.kind, v.id, v.fingerprint, v.passage_copy_id,
    u.head, u.key, u.object,
    (SELECT 1 FROM practice_showing s WHERE s.learner_id = %(learner)s
        AND s.fingerprint = v.fingerprint AND s.displayed_at IS NOT NULL LIMIT 1) IS NULL
FROM itembank_item i JOIN itembank_itemversion v ON v.id = i.current_id
LEFT JOIN itembank_usage u ON u.id = v.usage_id WHERE i.id = %(item)s"""
_SHOW = """
INSERT INTO practice_showing (session_id, learner_id, position, version_id, fingerprint, is_unseen,
    mode, option_ids, reason, condition, follows_id, "match", displayed_at)
VALUES (%(session)s, %(learner)s,
    (SELECT coalesce(max(position), 0) + 1 FROM practice_showing WHERE learner_id = %(learner)s),
    %(version)s, %(fingerprint)s, %(is_unseen)s, %(mode)s, %(option_ids)s, %(reason)s, '',
    %(follows)s, %(match)s, %(displayed_at)s)
RETURNING id"""
_READ_OPEN = """
SELECT v.stem, v.stored_options, v.stored_typing, s.id, s.option_ids, v.item_id, v.id,
    v.passage_copy_id, (SELECT kind FROM itembank_item WHERE id = v.item_id),
    (SELECT 1 FROM practice_showing other WHERE other.learner_id = s.learner_id
        AND other.fingerprint = s.fingerprint AND other.position > s.position LIMIT 1)
FROM practice_showing s JOIN itembank_itemversion v ON v.id = s.version_id
WHERE s.session_id = %(session)s
AND NOT EXISTS (SELECT 1 FROM practice_answer WHERE showing_id = s.id)
ORDER BY s.position DESC LIMIT 1"""


@dataclass(frozen=True)
class Sitting:
    """What a tap needs to know of its session."""

    id: int
    classroom: int | None
    assignment: int | None
    answered: int
    length: int
    catalogue: StoredCatalogue


class Boxes(NamedTuple):
    """What is typed into."""

    texts: list[str]  # with a box after each but the last
    typing: Typing | None  # None for a gap item
    buttons: list[str]
    outline: Outline | None


class Question(NamedTuple):
    """A showing as the browser may know it: nothing here tells which option is right."""

    id: int
    before: str
    after: str | None  # None for a question with no gap
    options: list[str]
    passage: Excerpt | None = None  # with no evidence marked
    starts_passage: bool = False
    boxes: Boxes | None = None


def as_question(showing_id: int, content: Content, kind: str, options: list[Option]) -> Question:
    """With no options, it is to be typed."""
    before, gap, after = content.stem.partition(GAP)
    texts = [option.text for option in options]
    boxes = None if options else _boxes(content, kind)
    return Question(showing_id, before, after if gap else None, texts, boxes=boxes)


def _boxes(content: Content, kind: str) -> Boxes:
    texts = [text for text, _ in content.pieces]
    return Boxes(texts, content.typing, buttons(content), outline(content, kind))


def _with_passage(question: Question, passage: str | None, progress: Progress) -> Question:
    is_start = passage not in (None, progress.passage)
    return question._replace(passage=stored_excerpt(passage), starts_passage=is_start)


def stored_question(stem: str, options: str, typing: str | None) -> Content:
    """`ItemVersion.question`, from its columns."""
    as_typed = Typing(**json.loads(typing)) if typing else None
    return Content(stem, stored_options(json.loads(options)), typing=as_typed)


def open_question(sitting: Sitting, progress: Progress) -> Question | None:
    """The unanswered one, unless it has since been edited, withdrawn, or met somewhere else."""
    rows = run(_READ_OPEN, {"session": sitting.id})
    for *words, id_, ids, item, version, passage, kind, is_met_since in rows:
        if not is_met_since and sitting.catalogue.offers(item, version):
            content = stored_question(*words)
            question = as_question(id_, content, kind, content.options_in(json.loads(ids)))
            return _with_passage(question, passage, progress)
    return None


def new_question(
    sitting: Sitting,
    learner: User,
    progress: Progress,
    today: date,
    random: Random,
    displayed_at: datetime | None = None,
) -> Question | None:
    """Without `displayed_at` it is only preloaded, and its sentence does not count as seen."""
    choice = choose(progress, sitting.catalogue, today, random)
    if choice is None:
        return None
    (row,) = run(_READ_ITEM, {"learner": learner.pk, "item": choice.item})
    *words, kind, version, fingerprint, passage, head, key, object_, is_unseen = row
    content, options = stored_question(*words), []
    is_typed = kind == Kind.TYPED or (sitting.catalogue.scope.is_typed and outline(content, kind))
    if not is_typed:
        usage = Words(head, key, object_)
        tempts = settings.SHELVES.confusions.particular_to(learner.first_language, usage)
        options = options_to_show(content.options, tempts, choice.wrong_choice, random)
    ((showing_id,),) = run(
        _SHOW,
        {
            "session": sitting.id,
            "learner": learner.pk,
            "version": version,
            "fingerprint": fingerprint,
            "is_unseen": bool(is_unseen),
            "mode": "choice" if options else "typed",
            "option_ids": json.dumps([option.id for option in options]),
            "reason": choice.reason.value,
            "follows": choice.follows,
            "match": choice.match.value if choice.match else "",
            "displayed_at": displayed_at and moment(displayed_at),
        },
    )
    question = as_question(showing_id, content, kind, options)
    return _with_passage(question, passage, progress.on(today))
