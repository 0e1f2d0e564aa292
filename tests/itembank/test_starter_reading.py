from collections import Counter
from dataclasses import replace

import pytest

from itembank.content import Level, Role
from itembank.models import PassageCopy
from itembank.quoting import with_evidence
from itembank.starter import load_starter, starter_bank
from tests.itembank.starter import QUESTIONS


def test_twelve_graded_passages_have_six_to_eight_questions_each():
    passages = Counter((q.content.excerpt.text, q.content.level) for q in QUESTIONS)

    assert len(passages) == 12
    assert {level for _, level in passages} == set(Level) - {Level.C2}
    assert all(120 <= len(text.split()) <= 450 for text, _ in passages)
    assert set(passages.values()) <= {6, 7, 8}
    assert len({q.id for q in QUESTIONS}) == len({q.content.fingerprint for q in QUESTIONS})
    assert len({q.id for q in QUESTIONS}) == len(QUESTIONS)


def test_each_question_has_evidence_and_three_wrong_options():
    for question in QUESTIONS:
        content = question.content

        assert content.stem.endswith("?"), question.id
        assert len(content.excerpt.evidence.split()) >= 4, question.id
        assert len({*content.texts(Role.DISTRACTOR)} - {content.key}) == 3, question.id


def test_choosing_the_longest_option_is_hardly_better_than_a_guess():
    def is_longest(content):
        return len(content.key) > max(map(len, content.texts(Role.DISTRACTOR)))

    assert sum(is_longest(q.content) for q in QUESTIONS) < 0.33 * len(QUESTIONS)


@pytest.mark.django_db
def test_an_upgrade_changes_only_the_question_whose_evidence_was_mended():
    first, *rest = QUESTIONS
    excerpt = with_evidence(first.content.excerpt, "at four o'clock")
    load_starter([], QUESTIONS)

    load_starter([], [replace(first, content=replace(first.content, excerpt=excerpt)), *rest])

    items = starter_bank().items.filter(status="approved", kind="reading", topic="reading")
    assert items.get(current__number=2).version.excerpt.evidence == "at four o’clock"
    assert (items.count(), PassageCopy.objects.count()) == (len(QUESTIONS), 12)
