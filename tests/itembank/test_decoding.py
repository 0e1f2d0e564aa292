import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itembank.files.decoding import NotTextError, decode
from tests.properties import saved, seeded, unless_refused

ACCENTED = ["café", "Zoë", "Müller", "Iñaki", "João", "«déjà»", "“Go”", "it’s", "£3", "–"]
texts = st.lists(st.sampled_from([*ACCENTED, "the", "bus", "\n"]), max_size=12).map(" ".join)


@seeded(60)
@given(texts.map("We wait {}".format), st.data())
def test_a_text_is_the_same_however_it_was_saved(text, data):
    found = decode(data.draw(saved(text)))

    assert unicodedata.normalize("NFC", found).splitlines() == text.splitlines()


@seeded(100)
@given(texts, st.sampled_from([*ACCENTED, "Иван", "王伟"]), st.integers(0x80, 0xFF), texts)
def test_a_bad_byte_in_utf_8_is_named_by_its_line_and_garbles_nothing(before, word, bad, after):
    data = f"{before} {word} a".encode() + bytes([bad]) + f"b {after}".encode()

    with pytest.raises(NotTextError, match=f"Line {before.count(chr(10)) + 1} .* not UTF-8"):
        decode(data)


@seeded(100)
@given(st.binary(max_size=30), st.sampled_from(["", "", "cp1251", "gb18030", "utf_16", "hex"]))
def test_any_bytes_are_refused_or_become_text_that_can_be_stored(data, encoding):
    text = unless_refused(decode, data, encoding) or ""

    assert "\0" not in text
    assert text.encode().decode() == text
