"""What the desk reads out of a teacher's typing, and out of a page's address."""

import math
import re
from urllib.parse import urlencode

from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from itembank.content import GAP
from tests.properties import noise, seeded
from tutor.desk.forms.items import ItemForm
from tutor.desk.forms.queue import QueueForm
from tutor.desk.forms.typed_items import TypedItemForm
from tutor.desk.queue import Place

texts = st.text("aé[]|\\<", min_size=1, max_size=4)


def escaped(text):
    return re.sub(r"[][|\\]", r"\\\g<0>", text)


@seeded(40)
@given(st.lists(st.tuples(texts, st.lists(texts, min_size=1, unique=True)), min_size=1, max_size=3))
def test_any_text_and_answers_can_be_written_in_brackets(pieces):
    stem = "".join(f"{escaped(text)}[{'|'.join(map(escaped, keys))}]" for text, keys in pieces)

    form = TypedItemForm({"stem": stem})

    assert form.is_valid()
    assert form.cleaned_data["stem"] == (
        "".join(text + GAP for text, _ in pieces),
        [keys for _, keys in pieces],
    )


@seeded(60)
@given(noise, noise, noise)
def test_any_stem_is_refused_or_has_an_answer_for_each_blank(before, inside, after):
    form = TypedItemForm({"stem": f"a{before}[b{inside}]{after}"})

    if form.is_valid():
        stem, keys = form.cleaned_data["stem"]
        assert stem.count(GAP) == len(keys)
        assert all(key for accepted in keys for key in accepted)


def sent(form, **fields):
    return form(QueryDict(urlencode(fields, doseq=True)))


words = st.text("aé,<", min_size=1, max_size=4)


@seeded(30)
@given(words, words, words, st.integers(2, 6))
def test_a_key_in_brackets_is_the_same_as_a_gap_and_its_answer(before, key, after, length):
    bracketed = sent(ItemForm, stem=f"{before} [{key}] {after}")
    gapped = sent(ItemForm, stem=f"{before} {'_' * length} {after}", accepted=[key])

    for form in (bracketed, gapped):
        assert form.is_valid()
        assert form.cleaned_data["stem"] == f"{before} {GAP} {after}"
        assert form.cleaned_data["accepted"] == [key]


@seeded(100)
@given(noise, noise, noise, st.lists(noise, max_size=3))
def test_any_item_is_refused_or_has_one_gap_and_distinct_options(before, key, after, wrong):
    form = sent(ItemForm, stem=f"a{before}[{key}]{after}", wrong=wrong)

    if form.is_valid():
        data = form.cleaned_data
        options = data["accepted"] + data["wrong"]
        assert data["stem"].count(GAP) == 1
        assert "____" not in data["stem"]
        assert data["accepted"]
        assert all(options)
        assert len({each.casefold() for each in options}) == len(options)


@seeded(40)
@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(1, 2**59))
def test_a_place_in_the_queue_is_read_back_exactly(quality, id_):
    form = sent(QueueForm, after=str(Place(quality, id_)))

    assert form.is_valid()
    assert form.cleaned_data["after"] == (quality, id_)


@seeded(60)
@given(noise, noise | st.integers(-(2**70), 2**70).map(str))
def test_any_place_is_ignored_or_can_be_looked_up(quality, id_):
    form = sent(QueueForm, after=f"{quality or 1}_{id_}")
    form.is_valid()

    if place := form.cleaned_data.get("after"):
        assert math.isfinite(place.quality)
        assert place.id == int(id_)
        assert 0 <= place.id < 2**63
