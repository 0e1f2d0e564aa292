"""A typed item's answers stand in its text: "nous parl[ons]", "a [grey|gray] cat"."""

import re

from django import forms

from itembank.content import Content
from itembank.marking import cleaned
from itembank.typed_answers import Keys

_UNPAIRED = "A bracket has no partner. For a plain one, write \\[ or \\]."
_TOKEN = re.compile(r"\\([][|\\])|(.)", re.DOTALL)  # a backslash makes a mark plain


def read_brackets(source: str) -> tuple[list[str], Keys]:
    """The text around the blanks, and each blank's answers."""
    texts, blanks, is_open = [""], list[list[str]](), False
    for plain, mark in _TOKEN.findall(source):
        if mark == "[" and not is_open:
            blanks, is_open = [*blanks, [""]], True
        elif mark == "]" and is_open:
            texts, is_open = [*texts, ""], False
        elif mark in ("[", "]"):
            raise forms.ValidationError(_UNPAIRED)
        elif mark == "|" and is_open:
            blanks[-1].append("")
        else:
            (blanks[-1] if is_open else texts)[-1] += plain or mark
    if is_open:
        raise forms.ValidationError(_UNPAIRED)
    return texts, [list(dict.fromkeys(map(cleaned, keys))) for keys in blanks]


def write_brackets(content: Content) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[][|\\]", r"\\\g<0>", text)

    return "".join(
        escaped(text) + (f"[{'|'.join(map(escaped, keys))}]" if keys else "")
        for text, keys in content.pieces
    )
