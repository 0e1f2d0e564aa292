"""What a learner is given to type with: buttons for special letters, and a gap's outline."""

import unicodedata
from typing import NamedTuple

from itembank.content import GAP, Content, Kind, Typing
from itembank.typed_answers import letters, normalised

_ALPHABETS = (
    "äöüß",
    "åäöæø",
    "àèéìòù",
    "áéíóúüñ",
    "çğıöşü",
    "āēīōūȳ",
    "ąćęłńóśźż",
    "áéíóúýþðæö",
    "áâãàçéêíóôõú",
    "àâçéèêëîïôùûüœ",
    "áčďéěíňóřšťúůýž",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻",
    "₀₁₂₃₄₅₆₇₈₉",
    "αβγδεζηθικλμνξοπρσςτυφχψω",
)
_NEIGHBOURS = 4  # in Unicode's order, for a letter that is in none of those alphabets
_MOST_OUTSIDE_ALPHABETS = 6  # more are a script of their own, which needs its keyboard


class Outline(NamedTuple):
    first: str  # empty where it would be half of the answer
    length: int


def buttons(content: Content) -> list[str]:
    """The teacher's letters, and any that a key needs. Others are added, to hide which it is."""
    typing = content.typing or Typing()
    given = {each for part in typing.letters.split() for each in letters(part)}
    usual = " ".join(normalised(keys[0], match_case=typing.match_case) for keys in content.keys)
    needed = {each for each in usual if not each.isascii()}
    hidden = needed <= set("".join(given)) and len(given) > len(needed)
    # Never in the order written, which may begin with the key.
    return sorted(given if hidden else given | _with_decoys(needed), key=_alphabetical)


def outline(content: Content, kind: str) -> Outline | None:
    """For typing a gap item. None if it can only be chosen, as when its key is a phrase."""
    before, _, after = content.stem.partition(GAP)
    key, wrong = content.key, [o.text for o in content.options if not o.is_accepted]
    if (
        kind not in (Kind.PREPOSITION, Kind.VOCABULARY)
        or not (content.can_be_checked and key.isascii() and key.isalpha())
        or any(map(str.isalpha, before[-1:] + after[:1]))  # un___able
        or key.lower() in map(normalised, wrong)  # it is about capitals
    ):
        return None
    return Outline(key[0] if kind == Kind.VOCABULARY and len(key) > 2 else "", len(key))


def _with_decoys(needed: set[str]) -> set[str]:
    """The needed letters among the rest of their alphabets: "ö" brings "ä", "ü" and "ß"."""
    found: set[str] = set()
    left = {each.lower() for each in needed}
    while left & set(alphabet := max(_ALPHABETS, key=lambda each: len(left & set(each)))):
        found |= set(alphabet)
        left -= found
    if len(left) > _MOST_OUTSIDE_ALPHABETS:
        return set()
    for each in left:
        start = ord(each[0]) - ord(each[0]) % _NEIGHBOURS
        found |= {c for c in map(chr, range(start, start + _NEIGHBOURS)) if c.isprintable()}
    capitals = {each.upper() for each in found if len(each.upper()) == 1}
    return found | needed | (capitals if any(map(str.isupper, needed)) else set())


def _alphabetical(letter: str) -> tuple[bool, str]:
    return letter.isupper(), unicodedata.normalize("NFD", letter)
