"""The tap: grade it, store it, and choose the next item, in one transaction."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from itembank.content import Content, Excerpt, Kind, Option, Words
from itembank.explanations import find_notes
from itembank.marking import mark
from itembank.models import marked_excerpt
from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.practice.catalogue import Scope, StoredCatalogue
from tutor.practice.feedback import Attempt, Feedback, feedback_on
from tutor.practice.models import Showing
from tutor.practice.progress import Outcome, Progress, Reason, joined
from tutor.practice.showings import (
    Question,
    Sitting,
    as_question,
    new_question,
    open_question,
    stored_question,
)
from tutor.practice.sql import moment, run
from tutor.practice.state import learn_from, read_progress
from tutor.practice.tapped import Tapped, read_tapped

type _Response = tuple[Option | None, str]  # one blank's text, and the option that it matches

_STORE = """
INSERT INTO practice_answer (showing_id, responses, is_correct, answered_at, time_zone, local_day,
    ability, latency_ms, first_language, origin)
VALUES (%(showing)s, %(responses)s, %(is_correct)s, %(now)s, %(zone)s, %(day)s,
    %(ability)s, %(latency_ms)s, %(language)s, %(origin)s)"""
_MARK_ANSWERED = """
UPDATE practice_showing SET displayed_at = coalesce(displayed_at, %(at)s), uncounted_in = %(class)s
WHERE id = %(showing)s"""
_COUNT = """
UPDATE practice_session SET answered = answered + 1, active_at = %(now)s, ended_at = %(end)s
WHERE id = %(session)s"""
# A late answer counts, but does not bring a sitting that has ended back to life.
_COUNT_LATE = """
UPDATE practice_session SET answered = answered + 1, ended_at = coalesce(ended_at, active_at)
WHERE id = %(session)s"""


class UnknownShowingError(LookupError):
    pass


class UnknownOptionError(ValueError):
    pass


@dataclass(frozen=True)
class Tap:
    showing: int
    place: int | None  # of the option on the screen; None if typed, or for "I don't know"
    now: datetime
    zone: ZoneInfo | None = None  # the browser's; else the class's is used
    latency_ms: int | None = None
    typed: Sequence[str] = ()  # into each blank


@dataclass(frozen=True)
class Result:
    question: Question
    content: Content
    is_correct: bool
    feedback: Feedback
    credit: str
    excerpt: Excerpt | None
    reason: Reason
    days_since: int | None  # the answer that it follows
    is_withdrawn: bool
    sitting: Sitting
    next: Question | None  # None when the sitting is over


def answer(learner: User, tap: Tap, random: Random) -> Result:
    """A showing that has an answer already keeps it, and that result is returned."""
    with writing():
        progress = read_progress(learner.pk, lock=True)
        shown = read_tapped(learner.pk, tap.showing, tap.now)
        if not shown or not progress:
            raise UnknownShowingError
        content = stored_question(shown.stem, shown.options, shown.typing)
        options = content.options_in(json.loads(shown.option_ids))
        zone = tap.zone or ZoneInfo(shown.zone or "UTC")
        today = tap.now.astimezone(zone).date()
        sitting = _sitting(learner, shown)
        if is_new := shown.responses is None:
            given = _given(tap, content, options)
            texts, is_correct = [text for _, text in given], _is_right(given)
            progress = _store(learner, replace(tap, zone=zone), shown, given, progress, today)
            sitting = replace(sitting, answered=sitting.answered + 1)
        else:
            texts = [response["text"] for response in json.loads(shown.responses)]
            is_correct = bool(shown.is_correct)
        next_ = None
        if shown.is_open and sitting.answered < sitting.length:
            if not (is_new and shown.is_latest):  # then the next one may have been chosen already
                next_ = open_question(sitting, progress)
            next_ = next_ or new_question(sitting, learner, progress, today, random)
        if is_new:
            now = moment(tap.now)
            times = {"session": sitting.id, "now": now, "end": None if next_ else now}
            run(_COUNT if shown.is_open else _COUNT_LATE, times)
    return Result(
        question=as_question(tap.showing, content, shown.kind, options),
        content=content,
        is_correct=is_correct,
        feedback=_feedback(learner, shown, content, texts, is_correct),
        credit=shown.credit,
        excerpt=marked_excerpt(shown.passage, shown.evidence_start, shown.evidence_end),
        reason=Reason(shown.reason),
        days_since=max(0, (today - shown.followed_day).days) if shown.followed_day else None,
        is_withdrawn=not shown.is_live,
        sitting=sitting,
        next=next_,
    )


def _given(tap: Tap, content: Content, options: list[Option]) -> list[_Response]:
    if tap.place is not None:
        if tap.place not in range(len(options)):
            raise UnknownOptionError
        return [(options[tap.place], options[tap.place].text)]
    if options and tap.typed:
        raise UnknownOptionError
    return [(each.option, each.text) for each in mark(content, tap.typed)]


def _is_right(given: list[_Response]) -> bool:
    return all(option and option.is_accepted for option, _ in given)


def _feedback(
    learner: User, shown: Tapped, content: Content, texts: list[str], is_correct: bool
) -> Feedback:
    subject = shown.item, shown.version, shown.usage, shown.pattern
    notes = find_notes(shown.bank, *subject, shown.own_bank)
    usage = Words(shown.head or "", shown.lemma or "", "") if shown.usage else None
    is_typed, language = shown.mode == Showing.Mode.TYPED, learner.first_language
    attempt = Attempt(content, shown.kind, usage, texts, is_typed, is_correct, language)
    return feedback_on(attempt, notes, is_standing=bool(shown.is_live))


def _sitting(learner: User, shown: Tapped) -> Sitting:
    banks, has_class = json.loads(shown.banks), shown.classroom is not None
    scope = Scope(**json.loads(shown.scope))
    catalogue = StoredCatalogue(learner.pk, banks, has_class, shown.topic, scope)
    return Sitting(
        shown.session, shown.classroom, shown.assignment, shown.answered, shown.length, catalogue
    )


def _store(
    learner: User, tap: Tap, shown: Tapped, given: list[_Response], progress: Progress, today: date
) -> Progress:
    outcome = Outcome(
        answer=tap.showing,
        day=today,
        is_right=_is_right(given),
        text=joined([text for _, text in given]),
        item=shown.item,
        usage=shown.usage,
        pattern=shown.pattern,
        difficulty=shown.difficulty,
        options=len(json.loads(shown.option_ids)),
        is_unseen=bool(shown.is_unseen),
        reason=Reason(shown.reason),
        follows=shown.follows,
        followed_usage=shown.followed_usage,
        is_reading=shown.kind == Kind.READING,
        passage=shown.passage,
        is_english=shown.kind != Kind.TYPED,
    )
    progress, ability = learn_from(learner.pk, progress, outcome)
    run(
        _STORE,
        {
            "showing": tap.showing,
            "responses": json.dumps([{"option": o and o.id, "text": text} for o, text in given]),
            "is_correct": outcome.is_right,
            "now": moment(tap.now),
            "zone": str(tap.zone),
            "day": today,
            "ability": ability,
            "latency_ms": tap.latency_ms,
            "language": learner.first_language,
            "origin": str(learner.origin),
        },
    )
    displayed_at = tap.now - timedelta(milliseconds=tap.latency_ms or 0)
    run(
        _MARK_ANSWERED,
        {"showing": tap.showing, "at": moment(displayed_at), "class": shown.classroom},
    )
    return progress
