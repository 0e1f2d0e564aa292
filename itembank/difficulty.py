"""The scale that items' difficulties and learners' abilities share. It is in logits, from B1."""

from itembank.content import Level

_LOGITS_PER_LEVEL = 0.6


def level_difficulty(level: float) -> float:
    return _LOGITS_PER_LEVEL * (level - Level.B1)


def starting_difficulty(level: int | None, fingerprint: str) -> float:
    """Before anyone has answered. The fingerprint spreads items half a level to either side."""
    spread = int(fingerprint[:4], 16) / 2**16 - 0.5
    return level_difficulty((level or Level.B1) + spread)
