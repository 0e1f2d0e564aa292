"""Characters that editors and keyboards add or substitute, and that nobody means."""

# A soft hyphen, a space of no width, the two marks of direction, a word joiner, a byte-order mark.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
APOSTROPHES = "‘’‚ʼ´`"  # typed in place of the plain one

_PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))


def with_plain_apostrophes(text: str) -> str:
    return text.translate(_PLAIN_APOSTROPHES)
