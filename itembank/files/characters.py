"""Characters that editors and keyboards add, and that nobody sees or means."""

# A soft hyphen, a space of no width, the two marks of direction, a word joiner, a byte-order mark.
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
