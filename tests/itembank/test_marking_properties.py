"""What learners and teachers type: answers, and quotations."""

import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from itembank.content import Excerpt, Typing
from itembank.marking import change_in, cleaned, is_wrong, mark, mistake_named
from itembank.quoting import with_evidence
from itembank.revisions import typed_content
from itembank.typed_answers import LONGEST_ANSWER
from tests.properties import noise, seeded, unless_refused

KEYS = ["café", "don’t", "well-known", "give up", "þ", "necessary", "1066"]
keys = st.sampled_from(KEYS)
anything = noise | st.text(st.characters(), max_size=8) | noise.map(lambda text: text * 150)


@seeded(60)
@given(
    keys,
    st.sampled_from([str, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD"]),
    st.sampled_from(["{}", " {}\t", "{}.", "\u200b{}\xa0"]),
    st.sampled_from("'’`´"),
)
def test_a_right_answer_is_right_on_any_keyboard(key, case, form, around, apostrophe):
    typed = around.format(unicodedata.normalize(form, case(key))).replace("’", apostrophe)

    assert mark(typed_content("___", [[key]], Typing()), [typed])[0].is_right


@seeded(100)
@given(keys, st.integers(0, 9), anything, st.booleans())
def test_any_answer_can_be_stored_and_a_wrong_one_is_known_by_its_name(key, at, extra, case):
    content = typed_content("___ ___", [["a"], [key]], Typing(match_case=case))

    _, marked = mark(content, ["a", key[:at] + extra + key[at:]])

    assert len(marked.text) <= LONGEST_ANSWER
    assert b"\0" not in marked.text.encode()
    assert mark(content, ["a", marked.text])[1].is_right == marked.is_right
    assert bool(marked.name) == bool(cleaned(marked.text) and not marked.is_right)
    for name in filter(None, (marked.name, *marked.slips)):
        assert mistake_named(name, content).blank == 1
        assert is_wrong(name, content)
        assert change_in(name, content) != ("", "")


@seeded(60)
@given(
    st.lists(
        st.sampled_from(["We", "wait", "“Go!”", "it’s", "(a+b)*", "–", "\\1", "[x", "café."]),
        min_size=1,
        unique=True,
    ),
    st.data(),
)
def test_a_quotation_marks_just_the_words_that_it_copies(words, data):
    quoted = words[data.draw(st.slices(len(words)).filter(lambda each: each.step == 1))] or words
    typed = "  ".join(quoted).upper().translate(str.maketrans("“”’–", '""\'-'))

    found = with_evidence(Excerpt("T", "\n\n".join(words)), typed)

    assert found.evidence.split() == quoted


@seeded(40)
@given(noise, noise)
def test_any_quotation_is_refused_or_lies_in_the_passage(text, quotation):
    found = unless_refused(with_evidence, Excerpt("T", f"{text} {quotation}"), quotation)

    assert not found or len(found.evidence.split()) == len(quotation.split())
