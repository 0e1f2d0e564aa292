"""Inflection, spelling and a/an: what makes an option look as if it could stand in a gap."""

import math
import re
from functools import cache, lru_cache

from itembank.files.characters import with_plain_apostrophes

BY_TAG = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}  # its first two letters

_TAKES_AN = re.compile(
    r"hour|hono|honest|heir|(?!eu|ewe|onc?e\b|uni(?![mn]|de)|unanim|u[bkrstv][aeiou])[aeiou]"
)
# A capital counts only at the start of a sentence, and so not in "Plan A".
_ARTICLE = re.compile(r"""(?:(?<![\w.])an?|(?:^|["“‘.!?:] |["“‘])An?) ["“‘'(]*$""")

# British spellings, and the American ones that they are compared as.
_RESPELLINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{2})our", "or"),
        (r"(?<=[bgt])re$", "er"),
        (r"(?<=\w{3})[cs]e$", "se"),
        (r"(?<=\w{4})or$", "er"),
        (r"(?<=\w{3}[iy])s(?=e|ing|ation)", "z"),
        (r"eable$", "able"),
        (r"ogue$", "og"),
        (r"(?<=\w{3})ll", "l"),
        (r"[ao]e(?=\w{2})", "e"),
        (r"mme$", "m"),
        (r"(?<=dg)e(?=ment)", ""),
        (r"(?<=\w{2})(?:wards|ward)$", "ward"),
    )
]
_IRREGULAR_SPELLINGS = dict(
    pair.split("/")
    for pair in """
    aeroplane/airplane ageing/aging aluminium/aluminum axe/ax barbeque/barbecue blonde/blond
    despatch/dispatch mouldy/moldy racquet/racket cheque/check cosy/cozy disc/disk
    doughnut/donut draught/draft enquire/inquire enquiry/inquiry gaol/jail grey/gray
    jewellery/jewelry kerb/curb manoeuvre/maneuver maths/math mould/mold moustache/mustache
    mum/mom mummy/mommy plough/plow pyjamas/pajamas sceptic/skeptic sceptical/skeptical
    speciality/specialty storey/story sulphur/sulfur tyre/tire yoghurt/yogurt
    """.split()
)
# In place of the dictionary's old or regional ones.
_PARTICIPLES = {"get": "got", "light": "lit", "quit": "quit", "wake": "woken"}


def inflect(lemma: str, pos: str, tag: str) -> str:
    """The usual form, or "" if there is none: "beautiful" has no comparative."""
    if tag in ("JJ", "RB"):
        return lemma
    if tag == "VBN" and lemma in _PARTICIPLES:
        return _PARTICIPLES[lemma]
    forms = _inflections(lemma, pos)
    stand_in = {"VBN": "VBD", "VBP": "VB"}.get(tag, tag)  # listed only where they differ
    listed = forms.get(tag) or forms.get(stand_in) or ("",)
    return max(listed, key=zipf) if tag in ("VBD", "VBN") else listed[0]


def all_forms(lemma: str, pos: str) -> set[str]:
    return {lemma} | {form for forms in _inflections(lemma, pos).values() for form in forms}


@lru_cache(maxsize=100_000)
def lemmas_of(word: str, pos: str | None = None) -> tuple[str, ...]:
    """The likeliest first. With no `pos`, "left" gives both "leave" and "left"."""
    from lemminflect import getAllLemmas

    return tuple(lemma for lemmas in getAllLemmas(word, pos).values() for lemma in lemmas)


@lru_cache(maxsize=100_000)
def roots(word: str) -> frozenset[str]:
    """Two words that share one are forms or spellings of each other."""
    plain = with_plain_apostrophes(word.lower())
    return frozenset(_respelt(each) for each in (plain, *lemmas_of(plain)))


def suits_article(word: str, before: str) -> bool:
    """After "an", only a word that starts with a vowel's sound is worth offering."""
    article = _article_ending(before)
    return not article or ("n" in article) == bool(_TAKES_AN.match(word))


def zipf(word: str) -> float:
    """The log of its uses in a billion words. wordfreq's own function is ten times slower."""
    return math.log10(_frequencies().get(word, 1e-9)) + 9


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return dict(get_frequency_dict("en"))


@lru_cache(maxsize=64)
def _article_ending(text: str) -> str:
    found = _ARTICLE.search(text.lower() if text.isupper() else text)
    return found[0] if found else ""


def _respelt(word: str) -> str:
    word = _IRREGULAR_SPELLINGS.get(word, word)
    for british, american in _RESPELLINGS:
        word = british.sub(american, word)
    return word


@lru_cache(maxsize=50_000)
def _inflections(lemma: str, pos: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllInflections

    return dict(getAllInflections(lemma, pos))
