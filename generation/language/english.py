"""Tell English from other languages without a parser."""

import re
from itertools import islice

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_WORDS = 20_000

# Common in English and rare elsewhere, unlike "in", "is", "was", "of" and "on".
_GIVEAWAYS = frozenset(
    """
    the and that this with from you your she they their his it its are were have has been not
    about into what when which there would
    """.split()
)
_LOOKALIKES = ("de", "es", "fr", "it", "nl", "pl", "pt", "ro", "sv", "nb", "tr", "id")
_LEAST_MEAN_ZIPF = 2.5


def is_english(text: str) -> bool:
    """True too for English mixed with another language, such as a text with a glossary."""
    words = [match[0].lower() for match in islice(_WORD.finditer(text), _SAMPLE_WORDS)]
    if not words:
        return False
    if sum(word in _GIVEAWAYS for word in words) >= 0.07 * len(words):
        return True
    english = _mean_zipf(words, "en")
    return english >= _LEAST_MEAN_ZIPF and all(
        english >= _mean_zipf(words, language) for language in _LOOKALIKES
    )


def _mean_zipf(words: list[str], language: str) -> float:
    from wordfreq import zipf_frequency

    sample = words[:500]
    return float(sum(zipf_frequency(word, language, "small") for word in sample) / len(sample))
