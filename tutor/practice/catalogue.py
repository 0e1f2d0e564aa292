"""The policy's view of the banks. In its SQL, `i` is the item under consideration."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from itembank.content import READING_TOPIC, Role
from tutor.practice.assignments import items_sql
from tutor.practice.memory import Memory
from tutor.practice.policy import Candidate
from tutor.practice.sql import IS_EVERYDAY, listed, run
from tutor.practice.state import MEMORY_COLUMNS

_SIGHTINGS = """FROM practice_showing s
    WHERE s.learner_id = %(learner)s AND s.fingerprint = i.fingerprint
    AND s.displayed_at IS NOT NULL"""
# Scalar subqueries, because PostgreSQL would answer NOT EXISTS by reading a whole history.
# They end in coalesce, because it expects IS NULL so seldom that it would sort a whole bank.
_UNSEEN = f"coalesce((SELECT false {_SIGHTINGS} LIMIT 1), true)"
# SQLite takes CROSS JOIN as the order in which to read the tables.
_UNANSWERED = f"""(SELECT 1
    FROM itembank_itemversion v CROSS JOIN practice_showing s CROSS JOIN practice_answer a
    WHERE v.item_id IN (i.id, i.forked_from_id) AND s.learner_id = %(learner)s
    AND s.fingerprint = v.fingerprint AND a.showing_id = s.id AND {IS_EVERYDAY} LIMIT 1) IS NULL"""
_USAGE_IS_NEW = """coalesce((SELECT false FROM practice_storedmemory m
    WHERE m.learner_id = %(learner)s AND m.usage_id = i.usage_id), true)"""
IS_LIVE_IN_CLASS = """i.status = 'approved' AND (SELECT 1 FROM itembank_item f
    WHERE f.bank_id = {own_bank} AND f.forked_from_id = i.id) IS NULL"""
_IS_LIVE = IS_LIVE_IN_CLASS.format(own_bank="%(own)s")
_IS_UNRESERVED = """AND coalesce((SELECT false FROM practice_reservation r
    WHERE r.learner_id = %(learner)s AND r.usage_id = i.usage_id), true)"""
_NEW_ITEM = """SELECT i.id, i.usage_id, i.difficulty,
    i.bank_id = %(own)s AND i.forked_from_id IS NULL AND NOT i.is_reserve,
    (SELECT mean FROM practice_skill k
        WHERE k.learner_id = %(learner)s AND k.pattern_id = i.pattern_id),
    (SELECT passage_copy_id FROM itembank_itemversion WHERE id = i.current_id)
    FROM itembank_item i"""
_SIMILAR_ITEM = """SELECT i.id, i.usage_id, i.difficulty,
    (SELECT stored_options FROM itembank_itemversion v WHERE v.id = i.current_id)
    FROM itembank_item i"""


class Scope(NamedTuple):
    """What assignments add to a class's banks, and what the one under way draws on."""

    borrowed: Sequence[int] = ()  # banks that supply follow-ups and reviews, but nothing new
    assignment: int | None = None
    is_adaptive: bool = False
    has_list: bool = False  # its items are a text's or were chosen; else a bank's or a topic's
    bank: int | None = None
    is_typed: bool = False  # gaps are typed into, where they can be
    has_reservations: bool = False  # a study keeps some usages from this learner


@dataclass(frozen=True)
class StoredCatalogue:
    learner: int
    banks: Sequence[int]  # the class's own first
    has_own_bank: bool
    topic: str
    scope: Scope

    @property
    def is_assignment(self) -> bool:
        return self.scope.assignment is not None

    def due(self, today: date) -> list[Memory]:
        """Mistakes before controls, and the freshest first: a week away leaves no stale queue."""
        if self.topic or self.is_assignment:
            return []
        rows = self._run(
            f"""SELECT {MEMORY_COLUMNS} {self._due}
            ORDER BY mistake_on IS NULL, due_on DESC LIMIT 2""",
            today=today,
        )
        return [Memory(*row) for row in rows]

    def due_count(self, today: date) -> int:
        return int(self._run(f"SELECT count(DISTINCT pattern_id) {self._due}", today=today)[0][0])

    def unseen_like(self, usage: int, pattern: int) -> list[Candidate]:
        select = f"{_SIMILAR_ITEM} WHERE {self._on_offer} AND {_UNSEEN}"
        rows = self._run(
            _union(
                f"{select} AND i.usage_id = %(usage)s LIMIT 4",
                f"{select} AND i.pattern_id = %(pattern)s AND i.usage_id != %(usage)s LIMIT 6",
            ),
            usage=usage,
            pattern=pattern,
        )
        return [
            Candidate(item, its_usage, difficulty, wrong_options=_wrong_options(stored))
            for item, its_usage, difficulty, stored in rows
        ]

    def new(self, difficulty: float) -> list[Candidate]:
        if self.scope.has_list:
            return [Candidate(*row) for row in self._listed(difficulty)]
        return (
            self._nearest(difficulty, is_reserve=False, only_new_usages=True)
            or self._nearest(difficulty, is_reserve=False, only_new_usages=False)
            or self._nearest(difficulty, is_reserve=True, only_new_usages=False)
        )

    def next_about(self, passage: str) -> int | None:
        rows = self._run(
            f"""SELECT i.id FROM itembank_itemversion asked CROSS JOIN itembank_item i
            WHERE asked.passage_copy_id = %(passage)s AND i.current_id = asked.id
            AND {self._in_pool} AND {_UNANSWERED if self.scope.has_list else _UNSEEN}
            ORDER BY asked.evidence_start, i.id LIMIT 1""",
            passage=passage,
            topic=self.topic,
        )
        return rows[0][0] if rows else None

    def oldest(self, item: int | None = None, pattern: int | None = None) -> Candidate | None:
        """Asked only once all of them have been seen, so the learner's history bounds the work."""
        if item or pattern:
            similar = "i.pattern_id = %(pattern)s" if pattern else "i.id = %(item)s"
            which = f"{self._on_offer} AND {similar}"
        elif self.is_assignment and not self.scope.is_adaptive:
            return None
        else:
            which = self._in_pool
        rows = self._run(
            f"""SELECT i.id, i.usage_id, i.difficulty FROM itembank_item i WHERE {which}
            ORDER BY (SELECT max(position) {_SIGHTINGS}) LIMIT 1""",
            item=item,
            pattern=pattern,
            topic=self.topic,
        )
        return Candidate(*rows[0]) if rows else None

    def offers(self, item: int, version: int) -> bool:
        which = "i.id = %(item)s AND i.current_id = %(version)s"
        query = f"SELECT 1 FROM itembank_item i WHERE {which} AND {self._on_offer}"
        return bool(self._run(query, item=item, version=version))

    def _nearest(
        self, difficulty: float, *, is_reserve: bool, only_new_usages: bool
    ) -> list[Candidate]:
        """A few unseen items from each bank, just above and just below this difficulty.

        `only_new_usages` saves a met usage's other sentences for its reviews. The class's own
        items are exempt, since its teacher wants them all practised.
        """
        selects = []
        for bank in self._sources:
            new_usage = f"AND {_USAGE_IS_NEW}" if only_new_usages and bank != self._own else ""
            select = f"""{_NEW_ITEM} WHERE {self._from(bank)}
                AND i.is_reserve = {"true" if is_reserve else "false"} {self._on_topic}
                AND {self._is_live} {new_usage} AND {_UNSEEN}"""
            selects += [
                f"{select} AND i.difficulty >= %(at)s ORDER BY i.difficulty LIMIT 3",
                f"{select} AND i.difficulty < %(at)s ORDER BY i.difficulty DESC LIMIT 3",
            ]
        rows = self._run(_union(*selects), at=difficulty, topic=self.topic)
        return [Candidate(*row) for row in rows]

    def _listed(self, difficulty: float) -> list[Any]:
        """A fixed assignment's passages come last, and the parts of a long text in their order."""
        query = f"{_NEW_ITEM} WHERE {self._in_pool} AND {_UNANSWERED}"
        if self.scope.is_adaptive:
            return self._run(f"{query} ORDER BY abs(i.difficulty - %(at)s) LIMIT 8", at=difficulty)
        gaps = self._run(f"{query} AND i.topic != %(topic)s LIMIT 8", topic=READING_TOPIC)
        return gaps or self._run(f"{query} ORDER BY i.id LIMIT 1")

    @property
    def _own(self) -> int:
        """The class's bank. For a guest, an id that no bank has."""
        return self.banks[0] if self.has_own_bank else 0

    @property
    def _is_live(self) -> str:
        """The item is approved, the class has no fork of it, and no study has reserved it."""
        return f"{_IS_LIVE} {self._unreserved}"

    @property
    def _unreserved(self) -> str:
        return _IS_UNRESERVED if self.scope.has_reservations else ""

    @property
    def _on_topic(self) -> str:
        return "AND i.topic = %(topic)s" if self.topic else ""

    @property
    def _on_offer(self) -> str:
        """The item may be shown, at least as a follow-up or a review."""
        return f"i.bank_id IN ({listed([*self.banks, *self.scope.borrowed])}) AND {self._is_live}"

    @property
    def _sources(self) -> Sequence[int]:
        """The banks that new items come from."""
        bank = self.scope.bank
        return list(dict.fromkeys([self._own, bank])) if bank else self.banks

    def _from(self, bank: int) -> str:
        """Beside an assigned bank, the class's own supplies just its forks of that bank's items."""
        if self.scope.bank in (None, bank):
            return f"i.bank_id = {bank:d}"
        return f"""i.id IN (SELECT f.id FROM itembank_item f
            WHERE f.bank_id = {bank:d} AND f.forked_from_id > 0
            AND (SELECT bank_id FROM itembank_item WHERE id = f.forked_from_id)
                = {self.scope.bank:d})"""

    @property
    def _in_pool(self) -> str:
        """The item is one that this sitting is about, so it may be shown as a new one."""
        if self.scope.assignment and self.scope.has_list:
            items = f"SELECT item_id FROM ({items_sql([self.scope.assignment])}) AS assigned"
            return f"i.id IN ({items}) AND i.status = 'approved' {self._unreserved}"
        sources = " OR ".join(map(self._from, self._sources))
        return f"({sources}) {self._on_topic} AND {self._is_live}"

    @property
    def _due(self) -> str:
        return f"""FROM practice_storedmemory m
        WHERE learner_id = %(learner)s AND due_on <= %(today)s
        AND (SELECT practised_on FROM practice_skill k
            WHERE k.learner_id = %(learner)s AND k.pattern_id = m.pattern_id) < %(today)s
        AND (SELECT 1 FROM itembank_item i
            WHERE i.pattern_id = m.pattern_id AND {self._on_offer} LIMIT 1) = 1"""

    def _run(self, sql: str, **values: Any) -> list[Any]:
        return run(sql, values | {"learner": self.learner, "own": self._own})


def _union(*selects: str) -> str:
    return " UNION ALL ".join(f"SELECT * FROM ({each}) AS part" for each in selects)


def _wrong_options(stored: str) -> frozenset[str]:
    return frozenset(o["text"].lower() for o in json.loads(stored) if o["role"] != Role.ACCEPTED)
