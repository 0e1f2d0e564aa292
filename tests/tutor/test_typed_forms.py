"""The brackets in which a teacher writes a typed item's answers."""

import re

from hypothesis import given
from hypothesis import strategies as st

from itembank.content import GAP
from tests.properties import noise, seeded
from tutor.desk.forms.typed_items import TypedItemForm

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
