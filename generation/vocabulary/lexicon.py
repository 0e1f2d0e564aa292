"""The words that may be options, in a table for each part of speech."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from generation.language.levels import general_level
from generation.language.masked_lm import MaskedLM, Matrix
from generation.language.unfit_words import COARSE, SENSITIVE
from generation.language.wordnet import WordNet
from generation.vocabulary.forms import inflect, lemmas_of, zipf

_LEAST_ZIPF = 2.7  # of a lemma, as its part of speech: once in two million words
_LEAST_FORM_ZIPF = 1.8
_LEAST_SHARE = 0.08  # unless it is common even so, as "kind" is as an adjective
_COMMON_ZIPF = 3.7

# WordNet lists these as nouns, verbs, adjectives or adverbs, but they are grammar.
GRAMMAR = frozenset(
    """
    about above across after all along am any are around as at be before behind being below
    between both but by can down each either enough few fewer half have he here how in inside is
    it least less like little lot lots many may me might more most much must near neither no
    none not now off on one ones other out outside over own past same several should so some
    such then there through to too under up upon us very was well when where who why will
    yes yet two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million billion first second third fourth fifth sixth
    """.split()
)
_GRAMMAR_AS_OPTIONS = {
    "NOUN": ["second"],
    "VERB": ["have", "like"],
    "ADJ": "first little other own same second".split(),
    "ADV": "enough first here much now so then there too very well yet".split(),
}


@dataclass(frozen=True)
class Table:
    """Each array has a row for each lemma."""

    pos: str
    lemmas: tuple[str, ...]
    vectors: Matrix
    zipfs: Matrix
    shares: Matrix  # of its uses, as this part of speech
    levels: Matrix

    @cached_property
    def rows(self) -> dict[str, int]:
        return {lemma: row for row, lemma in enumerate(self.lemmas)}

    def lemma_of(self, word: str) -> str:
        return word if word in self.rows else next(iter(lemmas_of(word, self.pos)), word)

    def forms(self, tag: str) -> tuple[str, ...]:
        """Empty for a lemma whose form is not in real use, such as "informations"."""
        if tag not in self._forms:
            forms = (inflect(lemma, self.pos, tag) for lemma in self.lemmas)
            self._forms[tag] = tuple(
                form
                if form.isalpha()
                and zipf(form) >= max(_LEAST_FORM_ZIPF, zipf(lemma) - 2.3)
                and not (tag == "NNS" and form == lemma)
                and not (tag == "NN" and _looks_plural(form))
                else ""
                for lemma, form in zip(self.lemmas, forms, strict=True)
            )
        return self._forms[tag]

    @cached_property
    def _forms(self) -> dict[str, tuple[str, ...]]:
        return {}


@cache
def table_of(pos: str, wordnet: WordNet, model: MaskedLM) -> Table:
    shares = {
        lemma: wordnet.share_as(lemma, pos)
        for lemma in wordnet.lemmas(pos)
        if zipf(lemma) >= _LEAST_ZIPF and _is_fit(lemma, pos)
    }
    zipfs = {lemma: zipf(lemma) + math.log10(share) for lemma, share in shares.items()}
    lemmas = tuple(
        lemma
        for lemma in shares
        if zipfs[lemma] >= (_LEAST_ZIPF if shares[lemma] >= _LEAST_SHARE else _COMMON_ZIPF)
    )
    columns = ([zipfs[each], shares[each], general_level(each)] for each in lemmas)
    return Table(pos, lemmas, model.embeddings(lemmas), *np.array(list(columns), np.float32).T)


def _is_fit(lemma: str, pos: str) -> bool:
    if lemma in GRAMMAR:
        return lemma in _GRAMMAR_AS_OPTIONS.get(pos, ())
    is_word = lemma.isalpha() and (len(lemma) > 2 or (pos == "VERB" and lemma in ("do", "go")))
    # WordNet has names too, which the dictionary of forms has not. That lacks "surprised".
    is_known = bool(lemmas_of(lemma, "VERB" if pos == "ADJ" else pos) or lemmas_of(lemma, pos))
    return is_word and is_known and lemma not in COARSE and lemma not in SENSITIVE


def _looks_plural(noun: str) -> bool:
    """To a learner "taxis" and "works" are plurals, whatever else the dictionary knows."""
    return noun[:-1] in lemmas_of(noun, "NOUN") and zipf(noun[:-1]) > zipf(noun) - 0.5
