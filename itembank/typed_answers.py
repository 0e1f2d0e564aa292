"""Compare typed answers with their keys, and split a wrong one into single mistakes."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from itembank.files.characters import APOSTROPHES, INVISIBLE

LONGEST_ANSWER = 200  # characters in a blank; a longer answer is wrong, and only its start is kept

type Keys = Sequence[Sequence[str]]  # each blank's accepted answers, the usual one first

# What keyboards put in for the plain mark. NFKC would go too far: it makes 2² into 22.
_STAND_INS = {"'": APOSTROPHES, '"': "“”„", "-": "‐‑–—−", "...": "…", ".": "。"}
_FULL_WIDTH = 0xFEE0  # above ASCII: a Chinese or Japanese keyboard may give "ｏｎ"
_PLAIN = {
    **{ord(mark): plain for plain, marks in _STAND_INS.items() for mark in marks},
    **{code + _FULL_WIDTH: chr(code) for code in range(ord("!"), ord("~") + 1)},
    **dict.fromkeys(map(ord, INVISIBLE), ""),
}
_FULL_STOP = re.compile(r"(?<=[^. ]) ?\.$")  # a phone adds one after two spaces
_NEAR_MISS = 0.6  # of the letters agree


class Mistake(NamedTuple):
    blank: int
    typed: str  # normalised


def normalised(text: str, *, match_case: bool = False) -> str:
    """The same however "é" was keyed in. Where capitals count, so does a final full stop."""
    plain = " ".join(text.translate(_PLAIN).split())
    if not match_case:
        # Not casefold(), which makes "ß" into "ss". A Turkish phone capitalises "in" as "İn".
        plain = _FULL_STOP.sub("", plain).lower().replace("i\u0307", "i")
    return unicodedata.normalize("NFC", plain)


def letters(text: str) -> list[str]:
    """Each with its marks: "bʰr̥h₂" has three."""
    found: list[str] = []
    for character in text:
        if found and unicodedata.category(character) in ("Mn", "Mc", "Lm", "No"):
            found[-1] += character
        else:
            found.append(character)
    return found


def single_mistakes(
    keys: Keys, typed: Sequence[str], *, match_case: bool = False, within_blanks: bool = False
) -> list[Mistake]:
    """One for each wrong blank, so none if the answer is right. A missing answer is an empty one.

    `within_blanks` is for answers that are built letter by letter: for "necessary", "nesessery"
    gives "nesessary" and "necessery". It does not suit a choice of words, as "imply" for "employ".
    """
    found = []
    for blank, accepted in enumerate(keys):
        given = typed[blank] if blank < len(typed) else ""
        # Normalising takes quadratic time on a long run of accents.
        answer = normalised(given.strip()[: 4 * LONGEST_ANSWER], match_case=match_case)
        right = [normalised(key, match_case=match_case) for key in accepted]
        if answer not in right:
            answer = answer[:LONGEST_ANSWER]
            slips = _slips(right, answer) if within_blanks else [answer]
            found += [Mistake(blank, slip) for slip in slips]
    return found


def nearest_key(accepted: Sequence[str], answer: str) -> str:
    """The one that the learner was after: for "colur", "colour" and not "hue"."""
    if len(accepted) == 1:
        return accepted[0]
    nearest = max(accepted, key=lambda key: _matcher(key, answer).ratio())
    return nearest if _matcher(nearest, answer).ratio() >= _NEAR_MISS else accepted[0]


def _slips(accepted: Sequence[str], answer: str) -> list[str]:
    key = nearest_key(accepted, answer)
    matcher = _matcher(key, answer)
    if matcher.ratio() < _NEAR_MISS or any(character.isdigit() for character in key):
        return [answer]  # another word, or a number, whose digits do not go wrong one by one
    right, given = letters(key), letters(answer)
    edits: list[tuple[int, int, int, int]] = []
    for tag, start, end, given_start, given_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        if edits and sorted(right[edits[-1][0] : end]) == sorted(given[edits[-1][2] : given_end]):
            start, _, given_start, _ = edits.pop()  # the swap in "recieve" is one slip
        edits.append((start, end, given_start, given_end))
    slips = ("".join(right[:a] + given[c:d] + right[b:]) for a, b, c, d in edits)
    return [slip for slip in slips if slip not in accepted] or [answer]


def _matcher(key: str, answer: str) -> SequenceMatcher[str]:
    return SequenceMatcher(None, letters(key), letters(answer), autojunk=False)
