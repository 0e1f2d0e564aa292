"""Options that are the key with one word changed: "the railway station", "the police station"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from generation.language.sentence import Token
from generation.language.wordnet import WordNet
from generation.reading.answers import Answer
from generation.reading.cast import Sort
from generation.reading.options.contrasts import Contrasts
from generation.reading.options.mentions import name_of
from generation.reading.wording import join, with_right_articles
from generation.vocabulary.forms import inflect, zipf
from generation.vocabulary.predictions import Prediction
from itembank.content import DISTRACTORS

_MOST_CONTRASTS, _SISTERS, _FROM_THE_MODEL, _NAMES = 10, 8, 20, 6
_LEAST_ZIPF = 3.3
# In "a piece of cake", it is the cake that matters.
_MEASURES = frozenset(
    """
    amount bit bunch couple deal flock form group handful herd kind lot number one pair part piece
    plenty range series set sort type variety
    """.split()
)
_SAME_IN_THE_PLURAL = frozenset("aircraft cod deer fish salmon sheep trout".split())
_GENERAL = frozenset(
    "area item man object one people person place something spot stuff thing way woman".split()
)


class Swap(NamedTuple):
    text: str
    word: str  # the new one's lemma
    method: str


def word_to_swap(key: Answer, contrasts: Contrasts) -> Token | None:
    """The first that has contrasts, of its noun and then its other words; or else its noun."""
    sentence = key.phrase.sentence
    words = [each for each in key.words if not key.is_name and _can_be_swapped(each, key)]
    nouns = [each for each in words if each.pos == "NOUN" and each.relation != "compound"]
    # "Lifeboat station" is one thing, and "lifeboat school" none.
    ranked = [
        t
        for t in nouns[:1]
        if t.position != _compound_start(key, t) or not sentence.children(t, "compound")
    ]
    ranked += nouns if key.sort == Sort.PERSON else words
    known = (each for each in ranked if _has_contrasts(each, contrasts, key.cast.taxonomy.wordnet))
    return next(known, next(iter(nouns), None))


def _can_be_swapped(token: Token, key: Answer) -> bool:
    is_plain = token.tag in ("JJ", "NN", "NNS") and token.text.isalpha() and token.text.islower()
    is_end = key.phrase.sentence.text[token.end : token.end + 1] != "-"
    return is_plain and is_end and token.lemma not in _MEASURES


def _has_contrasts(token: Token, contrasts: Contrasts, wordnet: WordNet) -> bool:
    """As this part of speech: those of "fine" are "fee" and "tax"."""
    others = contrasts.others.get(token.lemma, ())
    return sum(wordnet.share_as(each, token.pos) > 0.3 for each in others) >= DISTRACTORS


def _compound_start(key: Answer, token: Token) -> int:
    """A word with hyphens is swapped whole: "cook-pot" for "kettle"."""
    start, sentence = token.position, key.phrase.sentence
    while start - 2 >= key.phrase.first and sentence.tokens[start - 1].text == "-":
        start -= 2
    return start


def other_words(key: Answer, prediction: Prediction, contrasts: Contrasts) -> Iterator[Swap]:
    """Known contrasts, WordNet's co-hyponyms, and what the language model would put there."""
    taxonomy, table, gap = key.cast.taxonomy, prediction.table, prediction.gap
    order = [table.lemmas[row] for row in np.argsort(-prediction.probabilities)[:3000].tolist()]
    rank = {lemma: place for place, lemma in enumerate(order)}
    known = sorted(contrasts.others.get(gap.lemma, ()), key=lambda each: rank.get(each, len(rank)))
    methods = dict.fromkeys(known[:_MOST_CONTRASTS], "contrast")
    if gap.pos == "NOUN":
        sisters = sorted({*taxonomy.sisters(gap.lemma)} & rank.keys(), key=rank.__getitem__)
        for method, lemmas in (
            ("wordnet", sisters[:_SISTERS]),
            ("masked-lm", order[:_FROM_THE_MODEL]),
        ):
            common = [each for each in lemmas if table.zipfs[table.rows[each]] >= _LEAST_ZIPF]
            if key.cast.sort_of_noun(gap.lemma) == Sort.PERSON:
                common = [each for each in common if key.cast.sort_of_noun(each) == Sort.PERSON]
            methods = dict.fromkeys(common, method) | methods
    for lemma, method in methods.items():
        form = lemma if lemma in _SAME_IN_THE_PLURAL else inflect(lemma, gap.pos, gap.tag)
        is_same = taxonomy.overlap(lemma, gap.lemma) or contrasts.are_alike(lemma, gap.lemma)
        if form and lemma not in _GENERAL and not is_same:
            at = gap.token.position
            kept = [t for t in key.words if not _compound_start(key, gap.token) <= t.position < at]
            words = [form if each.position == at else each for each in kept]
            yield Swap(with_right_articles(join(key.phrase.sentence, words)), lemma, method)


def other_names(key: Answer, contrasts: Contrasts) -> Iterator[Swap]:
    """For "Peru", other countries; for "the King", "the Prince". No person's name is made up."""
    name, taxonomy = name_of(key), key.cast.taxonomy
    if key.sort == Sort.PLACE or key.cast.label(key.head.text) in ("LANGUAGE", "NORP"):
        sisters = [each for each in taxonomy.sisters(name.lower()) if each.istitle()]
        sisters.sort(key=lambda each: each.count(" ") - min(map(zipf, each.lower().split())))
        apart = [each for each in sisters if not taxonomy.overlap(each.lower(), name.lower())]
        for each in apart[:_NAMES]:
            text = re.sub(rf"(?:the )?{re.escape(name)}", _with_article(each, key), key.text)
            yield Swap(text, each.lower(), "name")
    elif key.text == f"the {name}" and not key.is_plural:
        for each in contrasts.others.get(name.lower(), [])[:_NAMES]:
            yield Swap(f"the {each.capitalize()}", each, "contrast")


def _with_article(name: str, key: Answer) -> str:
    is_water_or_hills = key.cast.taxonomy.is_a(name.lower(), "body_of_water.n.01", "range.n.04")
    is_union = name.startswith("United") or name in ("Netherlands", "Philippines")
    return f"the {name}" if (is_water_or_hills and "Lake" not in name) or is_union else name
