"""Which of a sentence's words can be gaps, and in what form their options must be."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from generation.gaps import Gap, is_joined
from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.vocabulary.forms import BY_TAG, all_forms, inflect, lemmas_of, roots, zipf
from itembank.content import Practises, Words

_LEAST_ZIPF = 1.3
_SUBJECTS = ("nsubj", "csubj", "expl")
_PARTICIPLES = ("acl", "amod", "acomp", "oprd")
_DEGREES = frozenset("least less more most not".split())
_LEMMAS = {("better", "ADJ"): "good", ("best", "ADJ"): "good", ("data", "NOUN"): "data"}
# What a capital may follow in an ordinary word: nothing, a list's mark, a quote, a stop or a dash.
_OPENING = re.compile(r"""^\W*(?:\w{1,2}[.)]\W*)?$|["“‘':.!?–—]\s*$""")


@dataclass(frozen=True)
class WordGap(Gap):
    lemma: str
    pos: str
    tag: str
    is_our_pick: bool = False  # and not the teacher's, so it must clear a higher bar

    @property
    def key(self) -> str:
        return self.token.text.lower()

    @property
    def practises(self) -> Practises:
        words = Words(self.pos, self.lemma, "")
        return Practises(words, words)

    @property
    def is_given_away(self) -> bool:
        others = (token for token in self.sentence.tokens if token != self.token)
        return any(roots(token.text) & roots(self.key) for token in others)


def find_gaps(sentence: Sentence) -> Iterator[WordGap]:
    return (gap_at(sentence, t) for t in sentence.tokens if not why_no_gap(sentence, t))


def gap_at(sentence: Sentence, token: Token) -> WordGap:
    word, tag = token.text.lower(), _tag(sentence, token)
    pos = BY_TAG[tag[:2]]
    lemmas = lemmas_of(word, pos)
    lemma = token.lemma if token.lemma in lemmas or not lemmas else lemmas[0]
    lemma = _LEMMAS.get((word, pos), lemma)
    if word == lemma and tag in ("JJR", "JJS", "RBR", "RBS"):  # "later", "further"
        tag = tag[:2]
    return WordGap(sentence, token, lemma, pos, tag)


def why_no_gap(sentence: Sentence, token: Token) -> str | None:
    if _is_name(sentence, token):
        return "it is a name"
    if _tag(sentence, token)[:2] not in BY_TAG or token.pos in ("PRON", "PART", "DET"):
        return "it is not a noun, a verb, an adjective or an adverb"
    if token.lemma == "be" or token.relation in AUXILIARIES:
        return "it is an auxiliary verb"
    if token.text.lower() in _DEGREES:
        return "it is a word of grammar"
    if is_joined(sentence, token) or not token.text.isalpha():
        return "it is part of a longer word"
    if zipf(token.text.lower()) < _LEAST_ZIPF:
        return "it is not an English word that Clozewise knows"
    return None


def _is_name(sentence: Sentence, token: Token) -> bool:
    """The tagger takes some rare words for names, but a name has a capital."""
    if token.text.islower() or _is_an_order(sentence, token):
        return False
    if token.pos == "PROPN":
        return True
    is_heading = (
        sum(word[0].isupper() for word in sentence.text.split()) > 0.6 * sentence.word_count
    )
    return not (token.text.isupper() or is_heading or _OPENING.search(sentence.text[: token.start]))


def _is_an_order(sentence: Sentence, token: Token) -> bool:
    """The tagger takes the first word of "Boil the water" for a name."""
    word, following = token.text.lower(), sentence.tokens[token.position + 1 : token.position + 2]
    is_first = not re.search(r"[a-z]{2}", sentence.text[: token.start].lower())
    has_object = any(each.tag in ("DT", "PRP$") for each in following)
    is_mistaken = token.tag in ("JJ", "NN", "NNP", "RB")
    return is_first and has_object and is_mistaken and word in lemmas_of(word, "VERB")


def _tag(sentence: Sentence, token: Token) -> str:
    """ "Worked" is either past form, but "took" beside "has ___" would be no option."""
    tag = "VB" if _is_an_order(sentence, token) else token.tag.replace("NNP", "NN")
    if tag not in ("VBD", "VBN"):
        return tag
    forms = {each: inflect(token.lemma, "VERB", each) for each in ("VBD", "VBN")}
    if forms["VBD"] != forms["VBN"] and token.text.lower() in all_forms(token.lemma, "VERB"):
        return next((each for each in forms if forms[each] == token.text.lower()), tag)
    if sentence.auxiliaries(token) or token.relation in _PARTICIPLES:
        return "VBN"
    return "VBD" if sentence.children(token, *_SUBJECTS) else tag
